package wechat

import (
	"context"
	"crypto/rsa"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"railpool/internal/outside/payment"
	"railpool/internal/outside/payment/signing"
)

const (
	publicKeyPrefix = "PUB_KEY_ID_"
	// messageLife is how far from now a reply or a callback may be dated. Each repeat of a callback is signed anew.
	messageLife = 5 * time.Minute
	// strangersEvery spaces the downloads that callbacks cause, since anyone can send one that names an unknown certificate.
	strangersEvery = 10 * time.Second
)

// verify checks a reply or a callback. If that names a platform certificate which is new, mayFetch says whether to ask for it.
func (g *Gateway) verify(ctx context.Context, header http.Header, body []byte, mayFetch func() bool) error {
	serial, stamp := header.Get("Wechatpay-Serial"), header.Get("Wechatpay-Timestamp")
	if at, err := strconv.ParseInt(stamp, 10, 64); err != nil || time.Since(time.Unix(at, 0)).Abs() > messageLife {
		return errors.New("the message from WeChat Pay is unsigned or stale")
	}
	key, known := g.keys.Load(serial)
	if !known && strings.HasPrefix(serial, publicKeyPrefix) {
		return errors.New("the message from WeChat Pay names another key than payment.wechat.public_key_id")
	}
	if !known && mayFetch() {
		if err := g.fetchCertificates(ctx); err != nil {
			// Its text alone is kept, so that its code cannot pass for that of the call which needed the certificate.
			return fmt.Errorf("%w: fetch WeChat Pay's certificates: %s", payment.ErrUnchecked, err.Error())
		}
		key, known = g.keys.Load(serial)
	}
	content := fmt.Appendf(nil, "%s\n%s\n%s\n", stamp, header.Get("Wechatpay-Nonce"), body)
	if !known || !signing.Signed(key.(*rsa.PublicKey), content, header.Get("Wechatpay-Signature")) {
		return errors.New("the message is not signed by WeChat Pay")
	}
	return nil
}

// fetchCertificates learns the platform certificates. Each is sealed with the APIv3 key, which vouches for it.
func (g *Gateway) fetchCertificates(ctx context.Context) error {
	reply, err := g.send(ctx, http.MethodGet, "/v3/certificates", nil)
	if err != nil {
		return err
	}
	var list struct {
		Data []struct {
			Serial      string `json:"serial_no"`
			Certificate sealed `json:"encrypt_certificate"`
		} `json:"data"`
	}
	if err := json.Unmarshal(reply.Body, &list); err != nil {
		return err
	}
	for _, item := range list.Data {
		text, err := g.open(item.Certificate)
		if err != nil {
			return err
		}
		if found := signing.Certificates(text); found != nil {
			g.keys.Store(item.Serial, found[0].PublicKey)
		}
	}
	return nil
}

// sealed is content that WeChat Pay has encrypted with the APIv3 key, by AES-256-GCM.
type sealed struct {
	Ciphertext []byte `json:"ciphertext"`
	Nonce      string `json:"nonce"`
	Associated string `json:"associated_data"`
}

func (g *Gateway) open(s sealed) ([]byte, error) {
	if len(s.Nonce) == g.cipher.NonceSize() {
		if plain, err := g.cipher.Open(nil, []byte(s.Nonce), s.Ciphertext, []byte(s.Associated)); err == nil {
			return plain, nil
		}
	}
	return nil, errors.New("payment.wechat.api_v3_key does not open WeChat Pay's message")
}
