package input

import (
	"slices"
	"strings"
)

// Fold removes the differences that do not matter in a typed word: case, and spaces around it.
func Fold(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

// ParseWord reads one of the known words. The kind, such as "goal", is for its
// error, which offers the word that was probably meant.
func ParseWord[Word ~string](kind, typed string, known []Word) (Word, error) {
	if word := Word(Fold(typed)); slices.Contains(known, word) {
		return word, nil
	}
	if meant, ok := Closest(typed, known); ok {
		return "", Errorf("unknown %s %s (did you mean %s?): use %s", kind, Quote(typed), meant, Alternatives(known))
	}
	return "", Errorf("unknown %s %s: use %s", kind, Quote(typed), Alternatives(known))
}

// Alternatives writes "a, b or c".
func Alternatives[Word ~string](words []Word) string {
	var list strings.Builder
	for i, word := range words {
		switch i {
		case 0:
		case len(words) - 1:
			list.WriteString(" or ")
		default:
			list.WriteString(", ")
		}
		list.WriteString(string(word))
	}
	return list.String()
}

// Closest finds the known word that was probably meant: one with a typo or two, or else one with the same start.
func Closest[Word ~string](typed string, known []Word) (Word, bool) {
	const shortest, shortestWithTwoTypos = 3, 6
	typed = Fold(typed)
	if len(typed) < shortest {
		return "", false
	}
	for _, resembles := range []func(word string) bool{
		func(word string) bool { return withinTypos(typed, word, 1) },
		// Two typos can turn a short word into an unrelated one, such as "prune" into "pause".
		func(word string) bool {
			return withinTypos(typed, word, 2) && (len(typed) >= shortestWithTwoTypos || strings.HasPrefix(word, typed[:shortest]))
		},
		func(word string) bool { return strings.HasPrefix(word, typed) || strings.HasPrefix(typed, word) },
	} {
		if at := slices.IndexFunc(known, func(word Word) bool { return resembles(string(word)) }); at >= 0 {
			return known[at], true
		}
	}
	return "", false
}

// withinTypos reports whether that many typos turn a into b. A typo adds, drops or changes a letter, or swaps two.
func withinTypos(a, b string, typos int) bool {
	switch {
	case a == "" || b == "":
		return len(a)+len(b) <= typos
	case a[0] == b[0]:
		return withinTypos(a[1:], b[1:], typos)
	case typos == 0:
		return false
	}
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0]
	return withinTypos(a[1:], b, typos-1) || withinTypos(a, b[1:], typos-1) || withinTypos(a[1:], b[1:], typos-1) ||
		swapped && withinTypos(a[2:], b[2:], typos-1)
}
