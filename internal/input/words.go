package input

import (
	"slices"
	"strings"

	"github.com/hbollon/go-edlib"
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

// Closest finds the known word that was probably meant: the one with the fewest typos, or else one with the same start.
// A typo adds, drops or changes a letter, or swaps two.
func Closest[Word ~string](typed string, known []Word) (meant Word, found bool) {
	const shortest, longest, shortestWithTwoTypos = 3, 200, 6
	typed = Fold(typed)
	if len(typed) < shortest || len(typed) > longest {
		return "", false
	}
	allowed := 1 // two typos can turn a short word into an unrelated one, such as "prune" into "pause"
	if len(typed) >= shortestWithTwoTypos {
		allowed = 2
	}
	for _, word := range known {
		typos := edlib.OSADamerauLevenshteinDistance(typed, Fold(string(word)))
		sharesStart := strings.HasPrefix(string(word), typed) || strings.HasPrefix(typed, string(word))
		if typos <= allowed {
			meant, found, allowed = word, true, typos-1
		} else if sharesStart && !found {
			meant, found = word, true
		}
	}
	return meant, found
}
