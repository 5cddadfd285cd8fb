package spec

import "fmt"

const (
	coreDay  = 24 * 60 * 60.0
	coreYear = 365.25 * coreDay
)

// refuseLongJobs stops a slip of the finger from taking a fleet for years.
func refuseLongJobs(work []Work) error {
	for _, w := range work {
		if cost := w.Method.Cost(w.Task); cost > coreDay {
			return Errorf("%s %s is predicted to take %s: bound it with --timeout, or confirm it with --yes",
				w.Method.Describe().Name, w.place(), coreTime(cost))
		}
	}
	return nil
}

// coreTime puts a day or more of CPU seconds in words.
func coreTime(seconds float64) string {
	switch years := seconds / coreYear; {
	case years < 1:
		return roughly(seconds/coreDay, "core-days")
	case years < 1e3:
		return roughly(years, "core-years")
	case years < 1e6:
		return roughly(years/1e3, "thousand core-years")
	case years < 1e9:
		return roughly(years/1e6, "million core-years")
	default:
		return "more than a billion core-years"
	}
}

func roughly(amount float64, unit string) string {
	if amount < 10 {
		return fmt.Sprintf("about %.1f %s", amount, unit)
	}
	return fmt.Sprintf("about %.0f %s", amount, unit)
}
