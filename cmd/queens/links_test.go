package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	codeBlock = regexp.MustCompile("(?s)```.*?```")
	// The target of a link or a picture. One with a colon is on another site, and does not match.
	relativeLink = regexp.MustCompile(`(?:\]\(|src=")([^:)"]+)[)"]`)
	headingLine  = regexp.MustCompile(`(?m)^#+ (.+)$`)
	notInAnchors = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	for _, pattern := range []string{"../../README.md", "../../CHANGELOG.md", "../../docs/*.md", "../../docs/*/*.md"} {
		pages, err := filepath.Glob(pattern)
		if err != nil || len(pages) == 0 {
			t.Fatalf("no page matches %s (%v)", pattern, err)
		}
		for _, page := range pages {
			for _, link := range relativeLink.FindAllStringSubmatch(readProse(t, page), -1) {
				checkLink(t, page, link[1])
			}
		}
	}
}

func checkLink(t *testing.T, page, link string) {
	t.Helper()
	path, anchor, _ := strings.Cut(link, "#")
	target := page
	if path != "" {
		target = filepath.Join(filepath.Dir(page), path)
	}
	if _, err := os.Stat(target); err != nil {
		t.Errorf("%s links to %s, which is missing", page, link)
		return
	}
	if anchor != "" && !slices.Contains(anchorsOf(t, target), anchor) {
		t.Errorf("%s links to %s, but that page has no such heading", page, link)
	}
}

// anchorsOf lists the names that GitHub gives to a page's headings.
func anchorsOf(t *testing.T, page string) []string {
	t.Helper()
	var names []string
	for _, match := range headingLine.FindAllStringSubmatch(readProse(t, page), -1) {
		words := notInAnchors.ReplaceAllString(strings.ToLower(match[1]), "")
		names = append(names, strings.ReplaceAll(words, " ", "-"))
	}
	return names
}

// readProse reads a page, and leaves out its blocks of code.
func readProse(t *testing.T, page string) string {
	t.Helper()
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	return codeBlock.ReplaceAllString(string(text), "")
}
