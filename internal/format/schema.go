package format

import (
	"encoding/json"
	"fmt"

	"satisfactory/model"
	"satisfactory/protocol"
)

// schema is the part of JSON Schema 2020-12 that shapes need.
type schema struct {
	Type        []string           `json:"type,omitempty"`
	Description string             `json:"description,omitempty"`
	Format      string             `json:"format,omitempty"`
	Pattern     string             `json:"pattern,omitempty"`
	Enum        []*string          `json:"enum,omitempty"`
	Default     json.RawMessage    `json:"default,omitempty"`
	Minimum     *int               `json:"minimum,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	MinItems    int                `json:"minItems,omitempty"`
	MaxItems    int                `json:"maxItems,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	Required    []string           `json:"required,omitempty"`
	Others      json.RawMessage    `json:"additionalProperties,omitempty"`
	ReadOnly    bool               `json:"readOnly,omitempty"`
}

var jsonTypes = map[Kind][]string{
	Object: {"object"}, Map: {"object"}, List: {"array"}, Point: {"array"}, MatrixRow: {"array"},
	String: {"string"}, Date: {"string"}, DateTime: {"string"}, Limit: {"string"},
	Bool: {"boolean"}, Integer: {"integer"}, Number: {"number"},
	Duration: {"string", "number"}, Amount: {"integer", "array"}, Ref: {"string", "object"},
}

var noOthers = json.RawMessage("false")

// schemaOf describes a shape. An input may hold ignored fields, which an output never does.
func schemaOf(shape *Shape, input bool) *schema {
	s := &schema{Type: append([]string(nil), jsonTypes[shape.Kind]...), MinItems: shape.Len, MaxItems: shape.Len}
	switch shape.Kind {
	case Object:
		s.Properties, s.Others = map[string]*schema{}, noOthers
		for _, field := range shape.Fields {
			s.Properties[field.Name] = fieldSchema(field, input)
			if field.Required {
				s.Required = append(s.Required, field.Name)
			}
		}
		for _, name := range shape.Ignored {
			if input {
				s.Properties[name] = &schema{Description: "Accepted and ignored."}
			}
		}
	case Map:
		s.Others = schemaOf(shape.Elem, input).json()
	case List, Point, Amount:
		s.Items = schemaOf(shape.Elem, input)
	case MatrixRow:
		s.Items = &schema{Type: []string{"number", "null"}}
	case Date:
		s.Format = "date"
	case DateTime:
		// The format date-time would demand an offset.
		s.Pattern = `^\d{4}-\d{2}-\d{2}[T ]\d{2}:\d{2}`
	case Duration, Limit:
		s.Pattern = "^[Pp]"
	}
	return s
}

func fieldSchema(field *Field, input bool) *schema {
	s := schemaOf(field.Shape, input)
	s.Description, s.ReadOnly = field.Doc, field.ReadOnly && !input // an input may be an earlier output
	for _, choice := range field.Enum {
		s.Enum = append(s.Enum, &choice)
	}
	if !field.Required {
		s.Type = append(s.Type, "null")
		if s.Enum != nil {
			s.Enum = append(s.Enum, nil)
		}
	}
	if field.Limit != defaultListLimit {
		s.MaxItems = field.Limit
	}
	if s.Default = json.RawMessage(field.Default); field.Default != "" && !json.Valid(s.Default) {
		s.Default, _ = json.Marshal(field.Default)
	}
	return s
}

func (s *schema) json() json.RawMessage {
	text, _ := json.Marshal(s) // a schema holds nothing that can fail
	return text
}

// Describe tells a program all about a model.
func Describe(m *model.Model) protocol.Descriptor {
	shape := InputShape(m)
	overrides := &schema{Type: jsonTypes[Object], Properties: map[string]*schema{}, Others: noOthers}
	for _, c := range m.Constraints {
		overrides.Properties[c.Override()] = &schema{
			Type: jsonTypes[Integer], Description: c.Description, Minimum: new(0), Default: json.RawMessage(model.Count(c.DefaultWeight)),
		}
	}
	var paths []string
	for _, field := range shape.Fields {
		if field.Shape.Kind == List && field.Shape.Elem.Key() != nil {
			key := field.Shape.Elem.Key().Name
			paths = append(paths, "/"+field.Name+"/-", fmt.Sprintf("/%s/[%s={%[2]s}]", field.Name, key))
		} else if !field.ReadOnly {
			paths = append(paths, "/"+field.Name)
		}
	}
	return protocol.Descriptor{
		ModelInfo: m.ModelInfo, Constraints: m.Constraints, KPIs: m.KPIs, InputMetrics: m.InputMetrics, PatchPaths: paths,
		InputSchema: schemaOf(shape, true).json(), OutputSchema: schemaOf(shape, false).json(), OverridesSchema: overrides.json(),
	}
}
