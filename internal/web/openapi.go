package web

import (
	"encoding/json"
	"io"
	"net/http"
	"reflect"
	"slices"
	"strconv"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/store"
)

func newAPI(routes *http.ServeMux, needsToken bool) huma.API {
	config := huma.DefaultConfig("queens", "1")
	config.Info.Description = "Batches of N-Queens jobs, with their answers and timings. " +
		"Counts are decimal strings, since most JSON readers round numbers past 2^53."
	config.OpenAPIPath = apiPath + "/openapi"
	// huma's documentation page loads scripts from elsewhere, and its hook adds a key to every body.
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	format := huma.Format{
		Marshal:   func(w io.Writer, body any) error { return render.WriteJSON(w, body, "") },
		Unmarshal: json.Unmarshal,
	}
	config.Formats = map[string]huma.Format{"application/json": format, "json": format}
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[store.Count](), reflect.TypeFor[countSchema]())
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[render.Advice](), reflect.TypeFor[string]())
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"token": {Type: "http", Scheme: "bearer", Description: "The server's " + TokenVariable + ", if it has one."},
	}
	config.OnAddOperation = append(config.OnAddOperation, describeErrors)
	if needsToken {
		config.Security = []map[string][]string{{"token": {}}}
	}
	return humago.New(routes, config)
}

// countSchema stands for [store.Count] in the document.
type countSchema struct{}

// Schema implements [huma.SchemaProvider].
func (countSchema) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{
		Type: huma.TypeString, Nullable: true, Pattern: "^[0-9]+$", Examples: []any{"234907967154122528"},
		Description: "An exact count as a decimal string, or null if there is none.",
	}
}

// describeQueryField documents a parameter that an analysis reads, not huma. An empty value counts as left out, unless it is a filter.
func describeQueryField(f field, required bool) *huma.Param {
	schema := &huma.Schema{Type: huma.TypeString}
	if required || slices.Contains(filterKeys(), f.Key) {
		schema.MinLength = new(1)
	}
	if f.Choices != nil {
		schema.Enum = append(render.Map(f.Choices, func(choice string) any { return choice }), "")
	}
	return &huma.Param{Name: f.Key, In: "query", Description: f.Title, Example: f.Example, Required: required, Schema: schema}
}

// describeErrors names the statuses of an operation's errors, which huma lists only as "default".
func describeErrors(_ *huma.OpenAPI, op *huma.Operation) {
	add := func(status int, meaning string) {
		op.Responses[strconv.Itoa(status)] = &huma.Response{Description: meaning, Content: op.Responses["default"].Content}
	}
	add(http.StatusBadRequest, "Bad input")
	add(http.StatusUnauthorized, "The server has a token, and the request lacks it")
	add(http.StatusForbidden, "The server is read-only or another user's, the request came from another site's page, or its Host is not allowed")
	add(http.StatusTooManyRequests, "The client has sent too many wrong tokens. Try again in a minute")
	add(http.StatusNotFound, "No such batch or job")
	add(http.StatusUnprocessableEntity, "A parameter is unknown or out of range")
	add(http.StatusServiceUnavailable, "Postgres cannot be reached. Try again")
	switch {
	case op.RequestBody != nil:
		add(http.StatusRequestEntityTooLarge, "The body is too large")
	case op.Method == http.MethodPost:
		add(http.StatusConflict, "The batch's state does not allow the change")
	}
}

// describeSeeds corrects the seed's type, since huma ignores the option "string" in the tag of [report.Workload.Seed].
func describeSeeds(api huma.API) {
	for _, holder := range []any{report.Row{}, report.Pair{}, report.Timeline{}} {
		schema := api.OpenAPI().Components.Schemas.Schema(reflect.TypeOf(holder), false, "")
		schema.Properties["seed"] = &huma.Schema{Type: huma.TypeString}
	}
}

// problemOf gives a refusal the form of RFC 9457, which huma's own errors have.
func problemOf(refused refusal) huma.StatusError {
	return huma.NewError(refused.Status, refused.Reason)
}

func writeProblem(w http.ResponseWriter, refused refusal) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(refused.Status)
	_ = render.WriteJSON(w, problemOf(refused), "") // it fails only if the client has gone
}
