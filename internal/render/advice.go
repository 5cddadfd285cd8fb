package render

import "fmt"

// Advice is one line that says what is weak about a result, and what would help. JSON has only its text.
type Advice struct {
	Text string
	// Flags are those that the text names. A page shows its own controls in their place.
	Flags []Flag
}

// A Flag is a flag as advice names it, perhaps with its value: "--exclusive" or "--repeat 6".
type Flag string

// Advise formats a line as [fmt.Sprintf] does, and carries each [Flag] among the arguments.
func Advise(format string, args ...any) Advice {
	advice := Advice{Text: fmt.Sprintf(format, args...)}
	for _, arg := range args {
		flag, isFlag := arg.(Flag)
		if isFlag {
			advice.Flags = append(advice.Flags, flag)
		}
	}
	return advice
}

func (a Advice) String() string { return a.Text }

// MarshalText gives the text alone.
func (a Advice) MarshalText() ([]byte, error) { return []byte(a.Text), nil }
