package compat

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
)

// A manual is the set of words that the user's pages show as code, such as flags, fields and columns.
type manual map[string]bool

var (
	codePattern = regexp.MustCompile("(?s)```.*?```|`[^`]+`")
	namePattern = regexp.MustCompile(`-*[A-Za-z][\w-]*`)
)

func readManual(t *testing.T) manual {
	t.Helper()
	pages, _ := fs.Glob(os.DirFS(moduleRoot), "docs/*.md") // fails only on a bad pattern
	shown := manual{}
	for _, page := range append(pages, "README.md") {
		for _, code := range codePattern.FindAllString(readFile(t, moduleRoot, page), -1) {
			for _, name := range namePattern.FindAllString(code, -1) {
				shown[name] = true
			}
		}
	}
	return shown
}

// shownOf leaves out the facts about any command, flag, field or column that the manual never names.
func (m manual) shownOf(given facts) facts {
	kept := facts{}
	for place, list := range given {
		for _, fact := range list {
			if m.showsAll(namesIn(place, fact)) {
				kept.add(place, fact)
			}
		}
	}
	return kept
}

func (m manual) showsAll(names string) bool {
	for _, name := range namePattern.FindAllString(names, -1) {
		if !m[name] {
			return false
		}
	}
	return true
}

// namesIn returns the text that names what a fact is about. It is empty if the fact always counts.
func namesIn(place, fact string) string {
	name, value, _ := strings.Cut(fact, "=")
	switch {
	case strings.HasPrefix(place, "."):
		return place + "." + name
	case strings.HasPrefix(place, "row "), place == "words":
		return name
	case place == "columns":
		column, _, _ := strings.Cut(value, " ")
		return column
	default:
		return ""
	}
}
