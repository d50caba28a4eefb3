package v1

import (
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"railpool/api"
	"railpool/internal/outside/notice"
)

// describeWebhook adds to the OpenAPI document what railpool sends to notice.webhook.url.
func describeWebhook(server *api.Server) {
	schemas := server.OpenAPI().Components.Schemas
	body := schemas.Schema(reflect.TypeFor[notice.Payload](), true, "")
	for _, event := range notice.WebhookEvents() {
		kind := schemas.SchemaFromRef(body.Ref).Properties["type"]
		kind.Enum = append(kind.Enum, event)
	}
	header := func(name, description string) *huma.Param {
		return &huma.Param{Name: name, In: "header", Required: true, Description: description, Schema: &huma.Schema{Type: huma.TypeString}}
	}
	server.OpenAPI().Webhooks = map[string]*huma.PathItem{"notice": {Post: &huma.Operation{
		OperationID: "notice", Tags: []string{"webhook"}, Summary: "Hear of each event, at the address in notice.webhook.url",
		Description: "It is signed as Standard Webhooks specifies, and sent until it gets a 2xx answer, so it may come more than once. Its amounts are decimals.",
		Parameters: []*huma.Param{
			header("webhook-id", "The same for every try of one notice"),
			header("webhook-timestamp", "The Unix time of this try"),
			header("webhook-signature", "v1, and then the HMAC-SHA256 of ID.TIMESTAMP.BODY under notice.webhook.secret, in base64"),
		},
		RequestBody: &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{api.JSONType[0]: {Schema: body}}},
		Responses:   map[string]*huma.Response{"2XX": {Description: "Received"}},
	}}}
}
