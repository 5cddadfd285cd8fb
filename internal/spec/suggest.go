package spec

import "strings"

const (
	maxTypos  = 2
	minPrefix = 3
)

// unknownWord refuses a word that is not among the known ones, and offers the
// one that was probably meant.
func unknownWord[Word ~string](kind, typed string, known []Word) error {
	if meant, ok := Closest(typed, known); ok {
		return Errorf("unknown %s %s (did you mean %s?): use %s", kind, quote(typed), meant, alternatives(known))
	}
	return Errorf("unknown %s %s: use %s", kind, quote(typed), alternatives(known))
}

// Closest finds the known word that was probably meant.
func Closest[Word ~string](typed string, known []Word) (Word, bool) {
	typed = fold(typed)
	for typos := range maxTypos + 1 {
		for _, word := range known {
			if len(typed) > 2*typos && withinTypos(typed, string(word), typos) {
				return word, true
			}
		}
	}
	for _, word := range known {
		if len(typed) >= minPrefix && (strings.HasPrefix(string(word), typed) || strings.HasPrefix(typed, string(word))) {
			return word, true
		}
	}
	return "", false
}

// withinTypos reports whether that many letters added, dropped or changed turn a into b.
func withinTypos(a, b string, typos int) bool {
	switch {
	case a == "" || b == "":
		return len(a)+len(b) <= typos
	case a[0] == b[0]:
		return withinTypos(a[1:], b[1:], typos)
	default:
		return typos > 0 &&
			(withinTypos(a[1:], b, typos-1) || withinTypos(a, b[1:], typos-1) || withinTypos(a[1:], b[1:], typos-1))
	}
}
