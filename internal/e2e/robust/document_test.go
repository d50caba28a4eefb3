package robust

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/internal/e2e/railway"
)

func TestMain(m *testing.M) { railway.Main(m) }

type schema struct {
	Ref        string `json:"$ref"`
	Type       any
	Format     string
	Enum       []any
	Examples   []any
	Properties map[string]*schema
	Required   []string
	Items      *schema
}

type operation struct {
	Method, Path string
	ID           string   `json:"operationId"`
	Roles        []string `json:"x-roles"`
	Permission   string   `json:"x-permission"`
	MaxBody      int      `json:"x-max-body-bytes"`
	Parameters   []struct {
		Name, In string
		Required bool
		Schema   *schema
	}
	RequestBody struct {
		Content map[string]struct{ Schema *schema }
	}
}

// body returns the schema of the operation's JSON body, or nil.
func (op *operation) body() *schema { return op.RequestBody.Content["application/json"].Schema }

func (op *operation) uploads() bool {
	_, ok := op.RequestBody.Content["multipart/form-data"]
	return ok
}

type document struct {
	Paths      map[string]map[string]*operation
	Components struct{ Schemas map[string]*schema }
}

func readDocument(t *testing.T, r *railway.Railway) (*document, []*operation) {
	d := railway.As[*document](r.Anyone.Get("/openapi.json"))
	var operations []*operation
	for path, methods := range d.Paths {
		for method, op := range methods {
			op.Method, op.Path = strings.ToUpper(method), path
			operations = append(operations, op)
		}
	}
	require.Greater(t, len(operations), 40)
	slices.SortFunc(operations, func(a, b *operation) int { return cmp.Compare(a.ID, b.ID) })
	return d, operations
}

// plausible holds, by name, values that take a request past its first checks.
var plausible = map[string]any{
	"train": "G1011", "date": railway.D, "from": "武汉", "to": "深圳北", "class": "second", "station": "武汉", "via": "长沙南",
	"name": "张三", "id_type": "resident", "phone": "13800138000", "email": "someone@example.org", "fare": "adult",
	"method": "sandbox", "password": railway.Password, "new_password": railway.Password, "version": "1", "layout": "ABC-DF",
}

// example returns a value that fits a schema and makes what sense it can. With full, it has its optional parts too.
func (d *document) example(name string, s *schema, full bool) any {
	if s.Ref != "" {
		s = d.Components.Schemas[strings.TrimPrefix(s.Ref, "#/components/schemas/")]
	}
	switch {
	case s.Type == "object":
		object := railway.JSON{}
		for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
			if full || slices.Contains(s.Required, name) {
				object[name] = d.example(name, s.Properties[name], full)
			}
		}
		return object
	case s.Items != nil:
		return []any{d.example(name, s.Items, full)}
	case s.Type == "integer" || s.Type == "number":
		return 1
	case s.Type == "boolean":
		return full
	case name == "id_number":
		return railway.Adult().IDNumber
	case name == "username":
		return "user" + railway.NewKey()[:8]
	case s.Format == "date-time":
		return railway.At("03-19 12:00")
	case s.Enum != nil:
		return s.Enum[0]
	case plausible[name] != nil:
		return plausible[name]
	case s.Format == "date":
		return railway.D
	case s.Examples != nil:
		return s.Examples[0]
	}
	return "text"
}
