package alipay

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"railpool/internal/outside/payment/bill"
	"railpool/internal/outside/payment/signing"
	"railpool/internal/outside/remote"
)

const maxReply = 1 << 20

// fields is the business content of a request.
type fields map[string]string

// businessError is a failure that Alipay signed, and that can therefore be acted on.
type businessError struct {
	Code    string `json:"code"`
	SubCode string `json:"sub_code"`
}

func (e *businessError) Error() string { return "Alipay answered " + e.Code + " " + e.SubCode }

// failedWith reports whether err is a signed failure with one of the sub-codes. Alipay writes some in either case.
func failedWith(err error, subCodes ...string) bool {
	e, ok := errors.AsType[*businessError](err)
	return ok && slices.ContainsFunc(subCodes, func(code string) bool { return strings.EqualFold(code, e.SubCode) })
}

// request adds the common parameters and the signature to form.
func (g *Gateway) request(method string, content fields, form url.Values) (url.Values, error) {
	encoded, err := json.Marshal(content)
	if err != nil {
		return nil, err
	}
	maps.Copy(form, url.Values{
		"app_id": {g.appID}, "method": {method}, "format": {"JSON"}, "charset": {"utf-8"}, "sign_type": {"RSA2"},
		"timestamp": {time.Now().In(bill.Beijing).Format(time.DateTime)}, "version": {"1.0"}, "biz_content": {string(encoded)},
		"app_cert_sn": {g.trust.appSerial}, "alipay_root_cert_sn": {g.trust.rootSerial},
	})
	maps.DeleteFunc(form, func(_ string, values []string) bool { return values[0] == "" })
	signature, err := signing.Sign(g.private, canonical(form))
	if err != nil {
		return nil, fmt.Errorf("sign %s: %w", method, err)
	}
	form.Set("sign", signature)
	return form, nil
}

// canonical is what is signed of a form: its pairs in order of key, unescaped.
func canonical(form url.Values) []byte {
	pairs := make([]string, 0, len(form))
	for _, key := range slices.Sorted(maps.Keys(form)) {
		pairs = append(pairs, key+"="+form.Get(key))
	}
	return []byte(strings.Join(pairs, "&"))
}

// call makes one request and decodes its verified reply.
func (g *Gateway) call(ctx context.Context, method string, content fields, reply any) error {
	a, err := g.post(ctx, method, content)
	if err == nil {
		err = g.learn(ctx, a.certificate)
	}
	switch {
	case err != nil:
	case !g.trust.signed(a.content, a.signature):
		err = fmt.Errorf("the reply (%.20q %.60q) is not signed by %s", a.Code, a.SubCode, g.trust.setting)
	default:
		err = a.decode(reply)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	return nil
}

// answer is a reply that has not been verified.
type answer struct {
	businessError
	content     []byte // the exact bytes of its one business member, which the signature covers
	signature   string
	certificate string // the serial of the one that signed it, in certificate mode
}

func (a *answer) decode(reply any) error {
	if a.Code != "10000" {
		return &a.businessError
	}
	return json.Unmarshal(a.content, reply)
}

func (g *Gateway) post(ctx context.Context, method string, content fields) (*answer, error) {
	form, err := g.request(method, content, url.Values{})
	if err != nil {
		return nil, err
	}
	// Alipay reads the charset from the query before it decodes the body.
	form.Del("charset")
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, g.url+"?charset=utf-8", strings.NewReader(form.Encode()))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded;charset=utf-8")
	body, err := fetch(g.client, request, maxReply)
	if err != nil {
		return nil, err
	}
	var members map[string]json.RawMessage
	if json.Unmarshal(body, &members) != nil {
		return nil, errors.New("the reply is not JSON")
	}
	a := &answer{content: members[strings.ReplaceAll(method, ".", "_")+"_response"]}
	if a.content == nil {
		a.content = members["error_response"]
	}
	if json.Unmarshal(a.content, &a.businessError) != nil {
		return nil, errors.New("the reply has no result")
	}
	// Either may be absent.
	_, _ = json.Unmarshal(members["sign"], &a.signature), json.Unmarshal(members["alipay_cert_sn"], &a.certificate)
	return a, nil
}

func fetch(client *http.Client, request *http.Request, limit int64) ([]byte, error) {
	reply, err := remote.Fetch(client, request, limit)
	if err == nil && reply.Status != http.StatusOK {
		return nil, fmt.Errorf("HTTP status %d", reply.Status)
	}
	return reply.Body, err
}
