// Package remote is what calling an outside service safely takes: a secret that
// does not print, an address that is not in the clear, and an HTTP client that
// goes nowhere else and keeps to the service's rate limit.
package remote

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"strings"
	"time"
)

// Secret is a setting that never shows in a log or a dump of the settings.
type Secret string

// String hides the secret.
func (s Secret) String() string {
	if s == "" {
		return ""
	}
	return "(hidden)"
}

// GoString hides the secret.
func (s Secret) GoString() string { return s.String() }

// MarshalText hides the secret.
func (s Secret) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// Read returns the secret that is given either by the setting called name or in the file of name_file.
func Read(name string, value Secret, file string) (string, error) {
	text := string(value)
	if file != "" {
		if value != "" {
			return "", fmt.Errorf("set %s or %[1]s_file, not both", name)
		}
		data, err := os.ReadFile(file)
		if err != nil {
			// The error leaves out the path, in case the secret itself was put in the setting for its file.
			return "", fmt.Errorf("%s_file cannot be read: %w", name, errors.Unwrap(err))
		}
		text = string(data)
	}
	if text = strings.TrimSpace(text); text == "" {
		return "", fmt.Errorf("%s or %[1]s_file is required", name)
	}
	return text, nil
}

// Loopback reports whether host names this machine.
func Loopback(host string) bool {
	addr, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && addr.IsLoopback()
}

// CheckURL refuses a setting that is neither an https URL nor an http URL on loopback.
func CheckURL(name, address string) error {
	u, err := url.Parse(address)
	if err == nil && u.Hostname() != "" && (u.Scheme == "https" || u.Scheme == "http" && Loopback(u.Hostname())) {
		return nil
	}
	return fmt.Errorf("%s must be an https URL, or an http URL on loopback", name)
}

// NewClient returns a client that follows no redirect and keeps connections for a busy outbox.
func NewClient(timeout time.Duration) *http.Client {
	const connections = 256
	return &http.Client{
		Timeout:       timeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			Proxy:               http.ProxyFromEnvironment,
			ForceAttemptHTTP2:   true,
			MaxConnsPerHost:     connections,
			MaxIdleConnsPerHost: connections,
			IdleConnTimeout:     time.Minute,
		},
	}
}

// Do sends a request. Its errors leave out the URL, which may hold a token.
func Do(client *http.Client, request *http.Request) (*http.Response, error) {
	response, err := client.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return nil, failure.Err
	}
	return response, err
}

// Fetch is Do for a reply that is read whole. It refuses one of over limit bytes.
func Fetch(client *http.Client, request *http.Request, limit int64) (Reply, error) {
	response, err := Do(client, request)
	if err != nil {
		return Reply{}, err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(io.LimitReader(response.Body, limit+1))
	if int64(len(body)) > limit {
		return Reply{}, fmt.Errorf("the reply is over %d MiB", limit>>20)
	}
	return Reply{response.StatusCode, response.Header, body}, err
}

// Reply is what a service answered.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte
}
