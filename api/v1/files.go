package v1

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"strings"

	"railpool/api"

	"github.com/danielgtaylor/huma/v2"

	"railpool/dictionary/sheet"
	"railpool/dictionary/source"
	"railpool/internal/kit/fault"
)

// Limits on an upload, all its files together.
const (
	maxUpload      = 128 << 20
	maxUploadFiles = 100
)

// The fields of a form that uploads a timetable.
const (
	fileField = "file"
	withField = "with"
)

var binarySchema = &huma.Schema{Type: huma.TypeString, Format: "binary"}

// readUpload returns a form's files by field. Any other body is one file, which is given a name.
func readUpload(c *api.Call, name string) (map[string][]source.File, error) {
	request := c.HTTP.Request
	tooLarge := fault.New(fault.TooLarge, "an upload may hold %d MiB; zip the timetable, or use railpool dictionary import", maxUpload>>20).Because(fault.UploadTooLarge, "mebibytes", maxUpload>>20)
	if request.ContentLength > maxUpload {
		return nil, tooLarge
	}
	deadline, _ := c.Deadline()
	_ = http.NewResponseController(c.HTTP.Writer).SetReadDeadline(deadline) // a writer that has none is no socket
	request.Body = http.MaxBytesReader(c.HTTP.Writer, request.Body, maxUpload)
	files, err := uploadedFiles(request, name)
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, tooLarge
	} else if err != nil {
		return nil, fault.New(fault.Invalid, "the upload cannot be read: %v", err).Because(fault.BadUpload)
	}
	if files[fileField] == nil {
		return nil, fault.Field(fileField, "send the timetable as the body, or as this field of a form")
	}
	return files, nil
}

func uploadedFiles(request *http.Request, name string) (map[string][]source.File, error) {
	files := map[string][]source.File{}
	add := func(field, name string, content io.Reader) error {
		data, err := io.ReadAll(content)
		if name != "" || len(data) > 0 { // a browser sends an input in which nothing was chosen as a part with neither
			files[field] = append(files[field], source.File{Name: name, Data: data})
		}
		return err
	}
	form, err := request.MultipartReader()
	switch {
	case request.ContentLength == 0:
		return files, nil
	case errors.Is(err, http.ErrNotMultipart):
		return files, add(fileField, name, request.Body)
	case err != nil:
		return nil, err
	}
	for range maxUploadFiles + 1 {
		part, err := form.NextPart()
		if err == io.EOF { // a wrapped EOF is a form cut short
			return files, nil
		} else if err != nil {
			return nil, err
		}
		if field := part.FormName(); field != fileField && field != withField {
			return nil, fmt.Errorf("the form's fields are %s and %s, not %.40q", fileField, withField, field)
		}
		if err := add(part.FormName(), part.FileName(), part); err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("it has more than %d files", maxUploadFiles)
}

// describeUpload documents the body of a POST that calls readUpload. It does so
// on a copy of the operation, as huma would itself read a body that it knew of.
func (s *base) describeUpload(path string) {
	item := s.OpenAPI().Paths[path]
	op := *item.Post
	item.Post = &op
	files := func(what string) *huma.Schema {
		return &huma.Schema{Type: huma.TypeArray, Items: binarySchema, Description: what}
	}
	for _, parameter := range op.Parameters {
		if parameter.Name == "columns" {
			parameter.Description = fmt.Sprintf("%s. HEADING may be a place, such as #3. COLUMN is ignore or one of %s",
				parameter.Schema.Description, strings.Join(sheet.Columns(), ", "))
		}
	}
	op.RequestBody = &huma.RequestBody{
		Required: true, Description: fmt.Sprintf("A sheet, or a zip of a dictionary folder or GTFS feed; or a form. At most %d MiB.", maxUpload>>20),
		Content: map[string]*huma.MediaType{
			"application/octet-stream": {Schema: binarySchema},
			"multipart/form-data": {Schema: &huma.Schema{Type: huma.TypeObject, Required: []string{fileField}, Properties: map[string]*huma.Schema{
				fileField: files("One sheet or zip, or the loose files of a folder or feed"),
				withField: files("The consists, fares and other files that the timetable lacks, loose or in one zip"),
			}}},
		},
	}
}

// attachment is an answer that a browser saves.
type attachment struct {
	ContentType string `header:"Content-Type"`
	Disposition string `header:"Content-Disposition"`
	Body        []byte
}

// routeFile adds an endpoint that answers with the file that write writes and names.
func routeFile[I any](server *api.Server, e api.Endpoint, mediaType string, write func(*api.Call, *I, io.Writer) (name string, err error)) {
	api.RouteFull(server, e, func(c *api.Call, in *I) (*attachment, error) {
		var body bytes.Buffer
		name, err := write(c, in, &body)
		return &attachment{mediaType, mime.FormatMediaType("attachment", map[string]string{"filename": name}), body.Bytes()}, err
	}, func(op *huma.Operation) {
		op.Responses = map[string]*huma.Response{"200": fileResponse(mediaType)}
	})
}

func fileResponse(mediaType string) *huma.Response {
	return &huma.Response{Description: "The file", Content: map[string]*huma.MediaType{mediaType: {Schema: binarySchema}}}
}
