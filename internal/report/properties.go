package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
)

// A property is one respect in which series can differ. It is stated once if they
// all share it, and gets a column if they do not.
type property struct {
	// key names it for programs, and title for people.
	key, title string
	// phrase is the format of a value within a sentence.
	phrase string
	value  func(setting) string
}

var (
	workloadProperties = []property{
		{"goal", "goal", "goal %s", func(s setting) string { return string(s.Goal) }},
		{"seed", "seed", "seed %s", func(s setting) string { return render.UnlessZero(s.Seed) }},
	}
	// partProperties limit a workload to a part of its problem. They are always shown, even if all series share them.
	partProperties = []property{
		{"limit", "limit", "limit %s", func(s setting) string { return render.UnlessZero(s.Limit) }},
		{"units", "units", "units %s", func(s setting) string { return s.Units }},
	}
	methodProperty = property{"method", "method", "%s", func(s setting) string { return string(s.Method) }}
	cpuProperty    = property{"cpu", "CPU", "%s", func(c setting) string { return c.CPU }}
	hostProperty   = property{"host", "host", "host %s", func(c setting) string { return c.Host }}
	// recordedProperties are the conditions that stand together in CSV.
	recordedProperties = []property{
		cpuProperty,
		{"cores", "cores", "%s cores", func(c setting) string { return render.UnlessZero(c.Cores) }},
		{"os", "OS", "%s", func(c setting) string { return c.OS }},
		{"kernel", "kernel", "kernel %s", func(c setting) string { return string(c.Kernel) }},
		{"build", "build", "build %s", func(c setting) string { return c.Build }},
		{"go_version", "Go", "%s", func(c setting) string { return c.GoVersion }},
		{"timing", "timing", "%s solves", func(c setting) string { return string(c.Looping) }},
	}
	conditionProperties = append([]property{hostProperty}, recordedProperties...)
	allProperties       = slices.Concat(workloadProperties, conditionProperties)
)

// A setting is a workload and the conditions that it ran under.
type setting struct {
	Workload
	Conditions
}

// values lists the property's distinct values, in the order of first appearance.
func (p property) values(settings []setting) []string {
	values := render.Map(groupBy(settings, p.value), func(group []setting) string { return p.value(group[0]) })
	return where(values, func(value string) bool { return value != "" })
}

// varying picks the properties in which the settings differ.
func varying(properties []property, settings []setting) []property {
	return where(properties, func(p property) bool {
		return slices.ContainsFunc(p.peers(settings), func(peers []setting) bool { return len(p.values(peers)) > 1 })
	})
}

// peers groups the settings whose values can be expected to match. Each program has a build of its own.
func (p property) peers(settings []setting) [][]setting {
	return groupBy(settings, func(s setting) solver.Name {
		if s.Program && p.key == "build" {
			return s.Method
		}
		return ""
	})
}

// sharedValue is the value that the settings have in common, if any. It leaves out the goal count, which is the default.
func (p property) sharedValue(settings []setting) string {
	if len(p.peers(settings)) > 1 {
		settings = where(settings, func(s setting) bool { return !s.Program })
	}
	if values := p.values(settings); len(values) == 1 && (p.key != "goal" || values[0] != string(solver.GoalCount)) {
		return values[0]
	}
	return ""
}

// shared lists what the settings have in common.
func shared(properties []property, settings []setting) string {
	var phrases []string
	for _, p := range properties {
		if value := p.sharedValue(settings); value != "" {
			phrases = append(phrases, fmt.Sprintf(p.phrase, value))
		}
	}
	return strings.Join(phrases, ", ")
}

// describeShared says in a line or two what the settings have in common.
func describeShared(settings []setting) (lines []string) {
	for _, p := range workloadProperties {
		if value := p.sharedValue(settings); value != "" {
			lines = append(lines, fmt.Sprintf("%s: %s.", strings.ToUpper(p.title[:1])+p.title[1:], value))
		}
	}
	if common := shared(conditionProperties, settings); common != "" {
		lines = append(lines, "Measured with "+common+".")
	}
	if programs := methodProperty.values(where(settings, func(s setting) bool { return s.Program })); len(programs) > 0 {
		lines = append(lines, "The time of a program ("+strings.Join(programs, ", ")+") includes its start-up and the processes that it starts.")
	}
	return lines
}

func propertyFields(properties []property) []render.Field[setting] {
	return render.Map(properties, func(p property) render.Field[setting] { return render.Left(p.title, p.value) })
}

// namingFields are the columns that tell the items apart for a reader.
func namingFields[Item any](items []Item, settingOf func(Item) setting) []render.Field[Item] {
	return render.Within(settingOf, append([]render.Field[setting]{
		render.Left("board", setting.boardName),
		render.Right("N", func(s setting) string { return render.Int(s.N) }),
		render.Left("method", func(s setting) string { return string(s.Method) }),
		render.Left("units", func(s setting) string { return s.Units }),
		render.Right("limit", func(s setting) string { return render.UnlessZero(s.Limit) }),
	}, propertyFields(varying(allProperties, render.Map(items, settingOf)))...)...)
}
