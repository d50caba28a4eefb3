package railway

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

const documentName = "file:///openapi.json"

// contract is a node's OpenAPI document, as a judge of its answers.
type contract struct {
	paths JSON

	mu       sync.Mutex
	compiler *jsonschema.Compiler
}

// contracts holds each document by its text, as most nodes have the same one.
var contracts sync.Map

func contractAt(client *http.Client, url string) func() (*contract, error) {
	return sync.OnceValues(func() (*contract, error) {
		response, err := client.Get(url + "/openapi.json")
		if err != nil {
			return nil, err
		}
		defer response.Body.Close()
		text, err := io.ReadAll(response.Body)
		if err != nil {
			return nil, err
		}
		read, _ := contracts.LoadOrStore(string(text), sync.OnceValues(func() (*contract, error) { return readContract(text) }))
		return read.(func() (*contract, error))()
	})
}

func readContract(text []byte) (*contract, error) {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	c := &contract{paths: member(document, "paths"), compiler: jsonschema.NewCompiler()}
	c.compiler.AssertFormat()
	return c, c.compiler.AddResource(documentName, document)
}

// member follows names through nested objects, and returns nil if one is missing.
func member(value any, names ...string) JSON {
	object, _ := value.(JSON)
	for _, name := range names {
		object, _ = object[name].(JSON)
	}
	return object
}

// check says how an answer departs from the document.
func (c *contract) check(method, path string, a *Answer) error {
	media, _, _ := mime.ParseMediaType(a.Header.Get("Content-Type"))
	if method == http.MethodHead {
		return nil
	}
	if media == "application/problem+json" {
		return c.validate(a.Body, "components", "schemas", "Problem")
	}
	method, status := strings.ToLower(method), strconv.Itoa(a.Status)
	template := c.template(method, path)
	response := member(c.paths, template, method, "responses", status)
	switch {
	case a.Status >= http.StatusBadRequest && strings.HasPrefix(path, "/v1/"):
		return errors.New("a refusal is not a problem document")
	case template == "" && a.OK() && strings.HasPrefix(path, "/v1/"):
		return errors.New("the OpenAPI document lacks this operation")
	case template == "" || !a.OK():
		return nil
	case response == nil:
		return errors.New("the OpenAPI document lacks this status")
	case media != "application/json":
		return nil
	case member(response, "content", media, "schema") == nil:
		return errors.New("the OpenAPI document lacks this answer's schema")
	}
	return c.validate(a.Body, "paths", template, method, "responses", status, "content", media, "schema")
}

// template returns the documented path that a request falls under, or "".
func (c *contract) template(method, path string) (best string) {
	fits := func(pattern, segment string) bool { return pattern == segment || strings.HasPrefix(pattern, "{") }
	segments := strings.Split(path, "/")
	for template := range c.paths {
		if member(c.paths, template, method) != nil && slices.EqualFunc(strings.Split(template, "/"), segments, fits) &&
			(best == "" || strings.Count(template, "{") < strings.Count(best, "{")) {
			best = template
		}
	}
	return best
}

func (c *contract) validate(body []byte, names ...string) error {
	pointer := documentName + "#"
	for _, name := range names {
		pointer += "/" + strings.ReplaceAll(name, "/", "~1")
	}
	c.mu.Lock()
	schema, err := c.compiler.Compile(pointer) // it keeps what it has compiled
	c.mu.Unlock()
	if err != nil {
		return fmt.Errorf("the OpenAPI document is not valid: %w", err)
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
	if err != nil {
		return err
	}
	return schema.Validate(value)
}
