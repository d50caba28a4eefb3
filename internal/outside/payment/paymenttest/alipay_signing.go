package paymenttest

import (
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"net/url"
	"slices"
	"strings"
	"sync"
)

type alipayKeys struct{ alipay, app *rsa.PrivateKey }

// keys are made once for a test binary, because that is slow.
var keys = sync.OnceValue(func() alipayKeys {
	return alipayKeys{must(rsa.GenerateKey(rand.Reader, 2048)), must(rsa.GenerateKey(rand.Reader, 2048))}
})

// text returns the application's private key and Alipay's public one, as Alipay's tools give them.
func (k alipayKeys) text() (private, public string) {
	return base64.StdEncoding.EncodeToString(must(x509.MarshalPKCS8PrivateKey(k.app))),
		base64.StdEncoding.EncodeToString(must(x509.MarshalPKIXPublicKey(k.alipay.Public())))
}

func rsa2(key *rsa.PrivateKey, content string) string {
	digest := sha256.Sum256([]byte(content))
	return base64.StdEncoding.EncodeToString(must(key.Sign(rand.Reader, digest[:], crypto.SHA256)))
}

func signedByApp(form url.Values) bool {
	signature, err := base64.StdEncoding.DecodeString(form.Get("sign"))
	digest := sha256.Sum256([]byte(stringToSign(form)))
	return err == nil && form.Get("sign_type") == "RSA2" && form.Get("app_id") == alipayApp &&
		rsa.VerifyPKCS1v15(&keys().app.PublicKey, crypto.SHA256, digest[:], signature) == nil
}

func stringToSign(form url.Values) string {
	var pairs []string
	for name, values := range form {
		if name != "sign" && values[0] != "" {
			pairs = append(pairs, name+"="+values[0])
		}
	}
	slices.Sort(pairs)
	return strings.Join(pairs, "&")
}

// must is for calls that fail only through a mistake in this package.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
