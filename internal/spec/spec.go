// Package spec says what a batch is to do. It reads what a user asked for, and turns
// that into jobs or into one clear line about what is wrong. It serves the queens command alone.
package spec

import (
	"cmp"
	"reflect"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
)

// A Spec is what the user typed. It is stored with the batch as JSON. A zero value means that the field was left out.
//
// Flags, spec files, the web form and the API all get their fields from here. [Field] explains the tags.
type Spec struct {
	Sizes   string   `json:"n,omitempty" short:"n" value:"sizes" section:"main" title:"Board sizes" example:"4-12,16" doc:"board sizes, as numbers and ranges"`
	Queens  string   `json:"queens,omitempty" section:"board" title:"Given queens, each as row,column" example:"4,4 5,2" doc:"queens that every solution must include, each as row,column"`
	Blocked string   `json:"blocked,omitempty" section:"board" title:"Blocked squares, each as row,column" example:"1,1 8,8" doc:"squares that no queen may use, each as row,column"`
	Boards  []Board  `json:"boards,omitempty" name:"board" section:"own" title:"Drawn board" doc:"boards of your own, in place of the sizes"`
	Methods []string `json:"methods,omitempty" short:"m" value:"names" section:"own" title:"Methods" doc:"the names of methods, with commas between them, or all (default: the fastest)"`
	Goal    string   `json:"goal,omitempty" section:"own" title:"Goal" doc:"count the solutions, keep all of them, or find the first: count, all or first (default: count)"`
	Limit   int64    `json:"limit,omitempty" title:"Most solutions to keep" example:"100" doc:"with the goal all, the most solutions to keep"`
	Seed    int64    `json:"seed,omitempty" title:"Seed" doc:"for a method that makes random choices, the seed that fixes them (default: 1)"`

	Repeat   int    `json:"repeat,omitempty" section:"main" title:"Repeats" example:"6" doc:"how many times to solve and time each task"`
	Timeout  string `json:"timeout,omitempty" value:"duration" section:"main" title:"Timeout for each job" example:"30s" doc:"the most CPU time that each job may use, as a duration"`
	Units    string `json:"units,omitempty" value:"range" title:"Range of units" example:"0-99" doc:"get a subtotal by counting only this range of units"`
	Part     string `json:"part,omitempty" value:"part" title:"Part of the count" example:"2/5" doc:"get a subtotal by counting only this part of several equal ones"`
	Label    string `json:"label,omitempty" section:"main" title:"Label" example:"nightly" doc:"text to find the batch by"`
	Priority int    `json:"priority,omitempty" title:"Priority" doc:"batches of a higher priority run first (default: 0)"`
	Pool     string `json:"pool,omitempty" title:"Pool" doc:"the pool of workers that runs the batch (default: the pool named default)"`

	Exclusive bool   `json:"exclusive,omitempty" title:"Exclusive" doc:"keep the worker's other slots idle while a job runs"`
	Unique    bool   `json:"unique,omitempty" title:"Unique" doc:"also count the solutions up to rotation and reflection"`
	Key       string `json:"key,omitempty" title:"Key" doc:"if a batch already has this key, use that batch and submit nothing"`
	Yes       bool   `json:"yes,omitempty" short:"y" title:"Accept a large job" doc:"accept a job that is predicted to take over a core-day, or a lot of disk or memory"`
}

// The flags that messages name.
const (
	sizesFlag   input.Flag = "-n"
	queensFlag  input.Flag = "--queens"
	blockedFlag input.Flag = "--blocked"
	boardFlag   input.Flag = "--board"
	methodsFlag input.Flag = "-m"
	goalFlag    input.Flag = "--goal"
	limitFlag   input.Flag = "--limit"
	seedFlag    input.Flag = "--seed"
	timeoutFlag input.Flag = "--timeout"
	unitsFlag   input.Flag = "--units"
	partFlag    input.Flag = "--part"
	uniqueFlag  input.Flag = "--unique"
	yesFlag     input.Flag = "--yes"
)

// A Field is one field of a Spec, described by its tags.
type Field struct {
	// Key names it in JSON and YAML. Name names its flag and its form field, and is the key unless a tag says otherwise.
	Key, Name string
	// Short is its one-letter flag, and ValueName the word of Doc that the help uses for the flag's value. Either may be empty.
	Short, ValueName string
	// Section is its place on the form: "main", "board", "own" if the form has a special control for it, or else "".
	Section string
	// Title labels it on the form, and Doc explains it everywhere.
	Title, Doc, Example string
	// Value is the field itself, and can be set.
	Value reflect.Value
}

// Fields lists the spec's fields, in order.
func (s *Spec) Fields() []Field { return fieldsOf(reflect.ValueOf(s).Elem()) }

func fieldsOf(structure reflect.Value) []Field {
	var fields []Field
	for field, value := range structure.Fields() {
		tag := field.Tag.Get
		key, _, _ := strings.Cut(tag("json"), ",")
		fields = append(fields, Field{
			Key: key, Name: cmp.Or(tag("name"), key),
			Short: tag("short"), ValueName: tag("value"),
			Section: tag("section"),
			Title:   tag("title"), Doc: tag("doc"), Example: tag("example"),
			Value: value,
		})
	}
	return fields
}

// Override returns the spec with the typed value in each field whose name was given.
// Typed boards replace its sizes, and typed sizes its boards.
func (s Spec) Override(typed Spec, given func(name string) bool) Spec {
	if len(typed.Boards) > 0 {
		s.Sizes, s.Queens, s.Blocked = "", "", ""
	} else if typed.Sizes != "" {
		s.Boards = nil
	}
	into := s.Fields()
	for i, field := range typed.Fields() {
		if given(field.Name) {
			into[i].Value.Set(field.Value)
		}
	}
	return s
}
