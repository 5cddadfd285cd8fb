package web

import (
	"encoding/json"
	"io"
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/store"
)

func newAPI(routes *http.ServeMux, needsToken bool) huma.API {
	config := huma.DefaultConfig("queens", "1")
	config.Info.Description = "Batches of N-Queens jobs, with their answers and timings. " +
		"Counts are decimal strings, since most JSON readers round numbers past 2^53."
	config.OpenAPIPath = apiPath + "/openapi"
	// huma's documentation page loads scripts from elsewhere, and its hook adds a key to every body.
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	format := huma.Format{Marshal: func(w io.Writer, body any) error { return render.WriteJSON(w, body, "") }, Unmarshal: json.Unmarshal}
	config.Formats = map[string]huma.Format{"application/json": format, "json": format}
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[store.Count](), reflect.TypeFor[countSchema]())
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"token": {Type: "http", Scheme: "bearer", Description: "The server's " + TokenVariable + ", if it has one."},
	}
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

// describeSpec documents a body that package spec reads, not huma.
func describeSpec(api huma.API, path string) {
	document := api.OpenAPI()
	body := &huma.MediaType{
		Schema:  document.Components.Schemas.Schema(reflect.TypeFor[spec.Spec](), true, ""),
		Example: spec.Spec{Sizes: "4-10", Methods: []string{"all"}, Repeat: 6},
	}
	document.Paths[path].Post.RequestBody.Content = map[string]*huma.MediaType{"application/json": body, "application/yaml": body}
}

// describeSeeds corrects the seed's type, since huma ignores the option "string" in the tag of [report.Workload.Seed].
func describeSeeds(api huma.API) {
	for _, holder := range []reflect.Type{reflect.TypeFor[report.Row](), reflect.TypeFor[report.Pair](), reflect.TypeFor[report.Timeline]()} {
		api.OpenAPI().Components.Schemas.Schema(holder, false, "").Properties["seed"] = &huma.Schema{Type: huma.TypeString}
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
