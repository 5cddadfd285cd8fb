package web

import (
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/nqueens-batch/queens/internal/spec"
)

const schemasPath = "#/components/schemas/"

// textItem names the schema of an item in a list that is given for text.
const textItem = "TextItem"

// describeSpec documents a body that package spec reads, not huma. From the Go types
// huma would allow each field one form, but [spec.Parse] takes several.
func describeSpec(api huma.API, path string) {
	document := api.OpenAPI()
	schemas := document.Components.Schemas
	body := &huma.MediaType{
		Schema:  schemas.Schema(reflect.TypeFor[spec.Spec](), true, ""),
		Example: spec.Spec{Sizes: "4-10", Methods: []string{"all"}, Repeat: 6},
	}
	document.Paths[path].Post.RequestBody.Content = map[string]*huma.MediaType{"application/json": body, "application/yaml": body}

	item := &huma.Schema{Description: "A value, or a further list. A list is read as its values with commas between them."}
	allowAsText(item)
	schemas.Map()[textItem] = item

	whole := schemas.SchemaFromRef(body.Schema.Ref)
	whole.Description = "What a batch is to do. It needs n or boards. A null is the same as a field that is left out. " +
		"A spec of this shape is still refused, with status 400, if a value is out of range or does not suit the others."
	whole.AnyOf = []*huma.Schema{{Required: []string{"n"}}, {Required: []string{"boards"}}}
	for _, field := range new(spec.Spec).Fields() {
		property := whole.Properties[field.Key]
		switch field.Value.Interface().(type) {
		case string, []string:
			allowAsText(property)
		case int, int64:
			allowTypes(property, huma.TypeInteger, huma.TypeString)
			property.Pattern = "^[-+]?_*[0-9][0-9_]*$"
		case bool:
			allowTypes(property, huma.TypeBoolean, huma.TypeString)
			property.Pattern = "^([yYnN]|yes|Yes|YES|no|No|NO|on|On|ON|off|Off|OFF)$"
		}
	}

	board := schemas.Schema(reflect.TypeFor[spec.Board](), false, "")
	board.Required = []string{"text"}
	for _, property := range board.Properties {
		allowAsText(property)
	}
}

// allowAsText allows all that a spec reads as text: 8, "8", [4, "6-8"] or [[4, 4], [5, 2]].
func allowAsText(schema *huma.Schema) {
	allowTypes(schema, huma.TypeString, huma.TypeNumber, huma.TypeBoolean, huma.TypeArray)
	if schema.Items == nil {
		schema.Items = &huma.Schema{Ref: schemasPath + textItem}
	} else {
		allowAsText(schema.Items)
	}
}

// allowTypes allows null too. A huma schema has room for one type, so the list is written as an extension.
func allowTypes(schema *huma.Schema, types ...string) {
	schema.Type, schema.Nullable = "", false
	schema.Extensions = map[string]any{"type": append(types, huma.TypeNull)}
}
