package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/nqueens-batch/queens/internal/spec"
)

// A description is the OpenAPI document as a client gets it, with a validator that owes nothing to the server's library.
type description struct {
	Paths    map[string]map[string]describedOperation
	compiler *jsonschema.Compiler
}

type describedOperation struct {
	Parameters []struct {
		Name, In string
		Required bool
	}
	Responses map[string]struct{ Headers map[string]any }
}

func (f *fixture) description(t *testing.T) description {
	t.Helper()
	served := f.do(t, "GET /api/v1/openapi.json", "").expect(t, http.StatusOK, `"openapi":"3.1`, "count as a decimal string", "application/yaml")
	d := description{compiler: jsonschema.NewCompiler()}
	served.decode(t, &d)
	d.compiler.AssertFormat()
	check(t, d.compiler.AddResource("openapi.json", parseJSON(t, served.body)))
	return d
}

func parseJSON(t *testing.T, text string) any {
	t.Helper()
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	check(t, err)
	return value
}

// validate checks a value against the schema at a place under the document's paths.
func (d description) validate(t *testing.T, value any, place ...string) error {
	t.Helper()
	pointer := []string{"openapi.json#/paths"}
	for _, key := range place {
		pointer = append(pointer, url.PathEscape(strings.ReplaceAll(key, "/", "~1")))
	}
	schema, err := d.compiler.Compile(strings.Join(pointer, "/") + "/schema")
	check(t, err)
	return schema.Validate(value)
}

// checkRequest says why the description does not allow a request, if it does not.
func (d description) checkRequest(t *testing.T, path, method string, query url.Values, body string) error {
	t.Helper()
	known := 0
	for i, parameter := range d.Paths[path][method].Parameters {
		switch text := query.Get(parameter.Name); {
		case parameter.In != "query":
		case query.Has(parameter.Name):
			known++
			// In a query, only the schema says whether 8 is a number or text.
			place := []string{path, method, "parameters", strconv.Itoa(i)}
			err := d.validate(t, text, place...)
			if err != nil && json.Valid([]byte(text)) {
				err = d.validate(t, parseJSON(t, text), place...)
			}
			if err != nil {
				return err
			}
		case parameter.Required:
			return fmt.Errorf("%s is required", parameter.Name)
		}
	}
	if known < len(query) {
		return fmt.Errorf("a parameter of %v is unknown", query)
	}
	if body == "" {
		return nil
	}
	return d.validate(t, parseJSON(t, body), path, method, "requestBody", "content", "application/json")
}

// exchange makes a request such as "GET /jobs/9", checks the reply against the description, and returns the operation if it succeeded.
// The server must accept the request just if the description allows it, unless wantRefusal gives a status for it.
func (d description) exchange(t *testing.T, f *fixture, line, body string, wantRefusal int) (operation string) {
	t.Helper()
	verb, target, _ := strings.Cut(line, " ")
	address, err := url.Parse(apiPath + target)
	check(t, err)
	segments := strings.Split(address.Path, "/")
	const idSegment = 4 // as in /api/v1/jobs/9
	if len(segments) > idSegment {
		segments[idSegment] = "{id}"
	}
	path, method := strings.Join(segments, "/"), strings.ToLower(verb)

	reply := f.do(t, verb+" "+address.String(), body, "Content-Type: application/json")
	notAllowed := d.checkRequest(t, path, method, address.Query(), body)
	switch accepted := reply.status < http.StatusMultipleChoices; {
	case wantRefusal != 0:
		reply.expect(t, wantRefusal)
	case accepted && notAllowed != nil:
		t.Errorf("%s %s is accepted, but the description forbids it: %v", line, body, notAllowed)
	case !accepted && notAllowed == nil:
		t.Errorf("%s %s fits the description, but is refused: %s", line, body, reply.body)
	}

	status, responses := strconv.Itoa(reply.status), d.Paths[path][method].Responses
	if _, listed := responses[status]; !listed {
		t.Fatalf("%s: the description lacks the status %s", line, status)
	}
	for header := range responses[status].Headers {
		if reply.header.Get(header) == "" {
			t.Errorf("%s: the reply lacks the header %s", line, header)
		}
	}
	if err := d.validate(t, parseJSON(t, reply.body), path, method, "responses", status, "content", reply.header.Get("Content-Type")); err != nil {
		t.Errorf("%s: the reply does not fit the description: %v", line, err)
	}
	if reply.status >= http.StatusMultipleChoices {
		return ""
	}
	return method + " " + path
}

func TestEveryOperationFitsTheDescription(t *testing.T) {
	t.Parallel()
	f := withResults(t)
	d := f.description(t)
	// Batch 4 has a timeout, a board of its own and a unique count. Batch 5 stays open, since its pool has no worker.
	f.finish(t, `{boards: [{name: small, text: "....\n....\n....\n...."}], unique: true, timeout: 1m, label: x}`)
	succeeded := []string{d.exchange(t, f, "POST /batches", `{"n": 12, "pool": "idle", "units": "0-0", "methods": ["colour"]}`, 0)}
	for line := range strings.Lines(`GET /batches
		GET /batches?offset=9&limit=1000
		GET /batches?limit=0
		GET /batches?limit=1001
		GET /batches?offset=-1
		GET /batches?limit=few
		GET /batches?page=2
		GET /batches?label=
		GET /batches?state=
		GET /batches?label=X
		GET /report?method=
		GET /report?batch=1&by=host
		GET /history?n=5&by=host
		GET /history?n=5&label=
		GET /compare?old=previous&new=latest&n=5,8
		GET /compare?old=1&new=1&by=host
		GET /batches/1
		GET /batches/3
		GET /batches/4
		GET /batches/5
		GET /batches/5/summary
		GET /batches/1/jobs?limit=2
		GET /batches/1/jobs?offset=99
		GET /jobs/9
		GET /jobs/10
		GET /jobs/12
		GET /jobs/9?full=true
		GET /jobs/9/ledger
		GET /jobs/12/ledger?limit=1
		GET /jobs/9/solutions?limit=2&unique=true
		GET /jobs/9/solutions?offset=99
		GET /jobs/9/solutions?unique=maybe
		GET /workers
		GET /workers?pool=default
		GET /report
		GET /report?batch=1-5&time=wall&baseline=backtrack
		GET /report?n=99
		GET /report?time=sun
		GET /report?old=1
		GET /compare?old=1-3&new=1-3&fail_over=5%25
		GET /compare?old=1&new=2
		GET /compare?old=1
		GET /compare?new=1
		GET /compare?old=1&new=
		GET /history?batch=1-4
		GET /history?n=5&method=backtrack&time=
		POST /batches/5/pause
		POST /batches/5/resume?pool=other
		POST /batches/5/cancel?pool=other
		POST /batches/5/cancel
		POST /batches/5/retry`) {
		succeeded = append(succeeded, d.exchange(t, f, strings.TrimSpace(line), "", 0))
	}
	for path, operations := range d.Paths {
		for method := range operations {
			if !slices.Contains(succeeded, method+" "+path) {
				t.Errorf("no request of this test succeeds at %s %s", method, path)
			}
		}
	}

	for line, status := range map[string]int{
		"POST /batches":              http.StatusBadRequest,
		"GET /jobs/1/solutions":      http.StatusBadRequest,
		"GET /report?n=many":         http.StatusBadRequest,
		"GET /compare?old=98&new=99": http.StatusNotFound,
		"GET /history":               http.StatusBadRequest,
		"GET /batches/99":            http.StatusNotFound,
		"POST /batches/1/pause":      http.StatusConflict,
		"GET /jobs/nine":             http.StatusUnprocessableEntity,
	} {
		d.exchange(t, f, line, "", status)
	}
	guarded := newFixture(t, Config{Token: token, ReadOnly: true})
	d.exchange(t, guarded, "GET /workers", "", http.StatusUnauthorized)
	guarded.headers = []string{"Authorization: Bearer " + token}
	d.exchange(t, guarded, "POST /batches/1/cancel", "", http.StatusForbidden)
}

func TestEveryFormOfASpecFitsTheDescription(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Config{})
	d := f.description(t)
	const grid = `"....\n....\n....\n...."`
	for _, body := range []string{
		`{}`, `[]`, `{"repeat": 2}`, `{"n": 8, "sizes": 8}`,
		`{"n": 8}`, `{"n": "4-6"}`, `{"n": [4, "6-7"]}`, `{"n": 8, "queens": [[4, 4], [5, 2]], "blocked": ["1,1"]}`,
		`{"n": 8, "methods": "backtrack,bitboard"}`, `{"n": 8, "methods": [["backtrack"], "bitboard"]}`,
		`{"n": 8, "label": 1.5, "key": true, "pool": 7, "goal": ["all"], "limit": "1_000"}`,
		`{"n": 8, "repeat": "2", "priority": "-1", "unique": "yes", "exclusive": "off", "yes": true}`,
		`{"n": 8, "unique": "true"}`, `{"n": 8, "unique": 1}`, `{"n": 8, "repeat": 1.5}`, `{"n": 8, "repeat": "two"}`, `{"n": 8, "seed": [1]}`,
		`{"boards": [{"text": ` + grid + `}]}`, `{"boards": [{"name": 7, "text": ` + grid + `}], "n": null}`,
		`{"boards": [{"name": "no text"}]}`, `{"boards": [` + grid + `]}`, `{"boards": [{"text": ` + grid + `, "n": 4}]}`,
	} {
		d.exchange(t, f, "POST /batches", body, 0)
	}
	for _, field := range new(spec.Spec).Fields() {
		for _, value := range []string{`null`, `{}`, `[{}]`} {
			if body := fmt.Sprintf(`{"n": 8, %q: %s}`, field.Key, value); field.Key != "n" {
				d.exchange(t, f, "POST /batches", body, 0)
			}
		}
	}
}
