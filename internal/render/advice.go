package render

import "fmt"

// Advice is one line that says what is weak about a result, and what would help. JSON has only its text.
type Advice struct {
	// Format and Args are what the line is made of, so that a page can word its flags in its own way.
	Format string
	Args   []any
}

// Advise makes a line that reads as [fmt.Sprintf] would write it.
func Advise(format string, args ...any) Advice { return Advice{format, args} }

func (a Advice) String() string { return fmt.Sprintf(a.Format, a.Args...) }

// MarshalText gives the text alone.
func (a Advice) MarshalText() ([]byte, error) { return []byte(a.String()), nil }
