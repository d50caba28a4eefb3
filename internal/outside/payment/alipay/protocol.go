package alipay

import (
	"context"
	"crypto"
	"crypto/rsa"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"railpool/internal/outside/remote"
)

// beijing is the zone of every time that Alipay reads or writes.
var beijing = time.FixedZone("CST", 8*60*60)

const maxReply = 1 << 20

// fields is the business content of a request.
type fields map[string]string

// businessError is a failure that Alipay signed, and that can therefore be acted on.
type businessError struct {
	Code    string `json:"code"`
	SubCode string `json:"sub_code"`
}

func (e *businessError) Error() string { return "Alipay answered " + e.Code + " " + e.SubCode }

// failedWith reports whether err is a signed failure with one of the sub-codes.
func failedWith(err error, subCodes ...string) bool {
	e, ok := errors.AsType[*businessError](err)
	return ok && slices.Contains(subCodes, e.SubCode)
}

// request adds the common parameters and the signature to form.
func (g *Gateway) request(method string, content fields, form url.Values) (url.Values, error) {
	encoded, err := json.Marshal(content)
	if err != nil {
		return nil, err
	}
	maps.Copy(form, url.Values{
		"app_id": {g.appID}, "method": {method}, "format": {"JSON"}, "charset": {"utf-8"}, "sign_type": {"RSA2"},
		"timestamp": {time.Now().In(beijing).Format(time.DateTime)}, "version": {"1.0"}, "biz_content": {string(encoded)},
	})
	maps.DeleteFunc(form, func(_ string, values []string) bool { return values[0] == "" })
	digest := sha256.Sum256(canonical(form))
	signature, err := rsa.SignPKCS1v15(nil, g.private, crypto.SHA256, digest[:])
	if err != nil {
		return nil, fmt.Errorf("sign %s: %w", method, err)
	}
	form.Set("sign", base64.StdEncoding.EncodeToString(signature))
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

func (g *Gateway) signedByAlipay(content []byte, signature string) bool {
	raw, err := base64.StdEncoding.DecodeString(signature)
	digest := sha256.Sum256(content)
	return err == nil && rsa.VerifyPKCS1v15(g.public, crypto.SHA256, digest[:], raw) == nil
}

// call makes one request and decodes its verified reply.
func (g *Gateway) call(ctx context.Context, method string, content fields, reply any) error {
	form, err := g.request(method, content, url.Values{})
	if err != nil {
		return err
	}
	// Alipay reads the charset from the query before it decodes the body.
	form.Del("charset")
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, g.url+"?charset=utf-8", strings.NewReader(form.Encode()))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded;charset=utf-8")
	body, err := fetch(g.client, request, maxReply)
	if err == nil {
		err = g.decode(method, body, reply)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	return nil
}

// decode checks a reply's signature, which covers the exact bytes of its one business member.
func (g *Gateway) decode(method string, body []byte, reply any) error {
	var members map[string]json.RawMessage
	if json.Unmarshal(body, &members) != nil {
		return errors.New("the reply is not JSON")
	}
	content, ok := members[strings.ReplaceAll(method, ".", "_")+"_response"]
	if !ok {
		content = members["error_response"]
	}
	var status businessError
	if json.Unmarshal(content, &status) != nil {
		return errors.New("the reply has no result")
	}
	var signature string
	if json.Unmarshal(members["sign"], &signature) != nil || !g.signedByAlipay(content, signature) {
		return fmt.Errorf("the reply (%.20q %.60q) is not signed by payment.alipay.public_key", status.Code, status.SubCode)
	}
	if status.Code != "10000" {
		return &status
	}
	return json.Unmarshal(content, reply)
}

func fetch(client *http.Client, request *http.Request, limit int64) ([]byte, error) {
	response, err := remote.Do(client, request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("HTTP status %d", response.StatusCode)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, limit+1))
	if int64(len(body)) > limit {
		return nil, fmt.Errorf("the reply is over %d MiB", limit>>20)
	}
	return body, err
}
