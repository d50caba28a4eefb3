package wechat

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"railpool/internal/outside/payment/signing"
	"railpool/internal/outside/remote"
)

const maxReply = 1 << 20

type object = map[string]any

// apiError is a failure that WeChat Pay has named. It is trusted for having come over TLS, as it need not be signed.
type apiError struct {
	status  int
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (e *apiError) Error() string {
	return fmt.Sprintf("WeChat Pay answered %d %.40s %.80s", e.status, e.Code, e.Message)
}

func failedWith(err error, codes ...string) bool {
	e, ok := errors.AsType[*apiError](err)
	return ok && slices.Contains(codes, e.Code)
}

// request returns a signed request. content is nil for one with no body.
func (g *Gateway) request(ctx context.Context, method, address string, content object) (*http.Request, error) {
	var body []byte
	if content != nil {
		body, _ = json.Marshal(content) // strings and numbers always encode
	}
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return nil, errors.New("the address is not a URL")
	}
	now, nonce := time.Now().Unix(), rand.Text()
	signature, err := signing.Sign(g.private, fmt.Appendf(nil, "%s\n%s\n%d\n%s\n%s\n", method, request.URL.RequestURI(), now, nonce, body))
	request.Header = http.Header{
		"Accept": {"application/json"}, "Content-Type": {"application/json"}, "User-Agent": {"railpool"},
		"Authorization": {fmt.Sprintf(`WECHATPAY2-SHA256-RSA2048 mchid=%q,nonce_str=%q,timestamp="%d",serial_no=%q,signature=%q`,
			g.merchantID, nonce, now, g.certSerial, signature)},
	}
	if g.publicKeyID != "" {
		// This asks for a reply that is signed with that key, from a merchant who also has platform certificates.
		request.Header.Set("Wechatpay-Serial", g.publicKeyID)
	}
	return request, err
}

// send makes one request, and returns its reply unverified.
func (g *Gateway) send(ctx context.Context, method, path string, content object) (remote.Reply, error) {
	request, err := g.request(ctx, method, g.url+path, content)
	if err != nil {
		return remote.Reply{}, err
	}
	reply, err := remote.Fetch(g.client, request, maxReply)
	if err != nil {
		return reply, fmt.Errorf("call WeChat Pay: %w", err)
	}
	if reply.Status/100 != 2 {
		failure := &apiError{status: reply.Status}
		_ = json.Unmarshal(reply.Body, failure) // a proxy's page has no code
		return reply, failure
	}
	return reply, nil
}

// call makes one request and decodes its verified reply, unless into is nil.
func (g *Gateway) call(ctx context.Context, method, path string, content object, into any) error {
	reply, err := g.send(ctx, method, path, content)
	if err == nil {
		err = g.verify(ctx, reply.Header, reply.Body, func() bool { return true })
	}
	if err != nil || into == nil {
		return err
	}
	return json.Unmarshal(reply.Body, into)
}
