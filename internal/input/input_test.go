package input_test

import (
	"errors"
	"fmt"
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/input/inputtest"
)

func TestParseDuration(t *testing.T) {
	t.Parallel()
	inputtest.CheckParser(t, input.ParseDuration, map[string]time.Duration{
		"250ms":   250 * time.Millisecond,
		" 30 S ":  30 * time.Second,
		"1h 30m":  90 * time.Minute,
		"2d":      48 * time.Hour,
		"0.5d":    12 * time.Hour,
		"1d12h":   36 * time.Hour,
		"100000d": 2_400_000 * time.Hour,
	}, map[string]string{
		"":        "is not a duration",
		"30":      `"30" has no unit: write a duration such as 30s`,
		"0.5":     "has no unit",
		"0s":      "positive",
		"0d":      "positive",
		"-5s":     "positive",
		"-1d":     "is not a duration",
		"1d-1h":   "is not a duration",
		"1 2s":    "is not a duration",
		"1,5s":    "is not a duration",
		"soon":    "is not a duration",
		"110000d": "under 292 years",
	})
}

func TestDurationsReadBackAsPrinted(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		days := rapid.IntRange(0, 10_000).Draw(t, "days")
		rest := time.Duration(rapid.Int64Range(1, math.MaxInt64/2).Draw(t, "rest"))
		text := rest.String()
		if days > 0 {
			text = fmt.Sprintf("%dd%s", days, text)
		}
		got, err := input.ParseDuration(text)
		if want := time.Duration(days)*24*time.Hour + rest; err != nil || got != want {
			t.Fatalf("%q gave %v, %v; want %v", text, got, err, want)
		}
	})
}

func TestErrorfKeepsItsCause(t *testing.T) {
	t.Parallel()
	err := fmt.Errorf("submit: %w", input.Errorf("no such option: %w", errors.ErrUnsupported))
	inputtest.CheckRefusal(t, err, "submit: no such option: unsupported operation")
	if !errors.Is(err, errors.ErrUnsupported) {
		t.Error("the cause is lost")
	}
}

func TestParsePercent(t *testing.T) {
	t.Parallel()
	inputtest.CheckParser(t, input.ParsePercent, map[string]float64{"10%": 0.1, "250 %": 2.5, "0%": 0},
		map[string]string{"0.1": "a number and %", "-5%": "not a percentage", "NaN%": "not a percentage", "%": "not a percentage"})
}

func TestClosestOffersOnlyWordsThatLookAlike(t *testing.T) {
	t.Parallel()
	known := []string{"run", "pause", "resume", "report", "status"}
	for typed, want := range map[string]string{"rnu": "run", "pasue": "pause", "Stauts": "status", "raprot": "report", "stat": "status", "prune": "", "up": ""} {
		if got, _ := input.Closest(typed, known); got != want {
			t.Errorf("%s gives %q, want %q", typed, got, want)
		}
	}
}
