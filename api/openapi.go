package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"reflect"
	"strings"

	"github.com/bytedance/sonic"
	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"
)

// These libraries are set up through package variables.
func init() {
	gin.SetMode(gin.ReleaseMode)
	huma.DefaultArrayNullable = false
	huma.NewError = func(status int, message string, causes ...error) huma.StatusError {
		return newProblem(status, message, causes...)
	}
}

const bearer = "bearer"

var codec = sonic.Config{CopyString: true, ValidateString: true, DisallowUnknownFields: true, NoNullSliceOrMap: true}.Froze()

func openAPI(version string, r RateLimit) huma.Config {
	var rates map[string]any
	if r.Enabled {
		rates = map[string]any{"x-requests-per-second": map[string]float64{"address": r.Address, "account": r.Account, "key": r.Key, "kiosk": r.Kiosk}}
	}
	return huma.Config{
		OpenAPI: &huma.OpenAPI{
			OpenAPI: "3.1.0",
			Info: &huma.Info{Title: "railpool", Version: version, Extensions: rates, Description: "Money is an integer in the currency's minor unit. " +
				"Times are RFC 3339 with their offset. Errors are RFC 9457 problem documents with a stable code."},
			Components: &huma.Components{
				Schemas:         huma.NewMapRegistry("#/components/schemas/", schemaNamer()),
				SecuritySchemes: map[string]*huma.SecurityScheme{bearer: {Type: "http", Scheme: "bearer", Description: "A key or a session token"}},
			},
		},
		OpenAPIPath:   "/openapi",
		DefaultFormat: "application/json",
		Formats:       map[string]huma.Format{"application/json": jsonFormat, "json": jsonFormat},
	}
}

var jsonFormat = huma.Format{
	Marshal: func(w io.Writer, v any) error { return codec.NewEncoder(w).Encode(v) },
	Unmarshal: func(data []byte, v any) error {
		err := codec.Unmarshal(data, v)
		if err == nil {
			return nil
		}
		// The fast decoder's errors quote the body, and do not name the field.
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.DisallowUnknownFields()
		if err = decoder.Decode(v); err == nil {
			return errors.New("is not one JSON value in UTF-8")
		}
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return fmt.Errorf("%s cannot be a JSON %s", strings.TrimSpace(wrong.Field+" here"), wrong.Value)
		}
		return err
	},
}

// schemaNamer names a schema after its type, and also its package if another has taken the name.
func schemaNamer() func(reflect.Type, string) string {
	owners := map[string]reflect.Type{}
	return func(t reflect.Type, hint string) string {
		for t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		name := strings.TrimSuffix(huma.DefaultSchemaNamer(t, hint), "View")
		if t.Kind() != reflect.Struct || t.Name() == "" {
			return name
		}
		if owner, taken := owners[name]; taken && owner != t {
			pkg := path.Base(t.PkgPath())
			return strings.ToUpper(pkg[:1]) + pkg[1:] + name
		}
		owners[name] = t
		return name
	}
}
