package noticetest

import (
	"crypto/tls"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"io"
	"log"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net"
	"net/http/httptest"
	"net/mail"
	"net/textproto"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
	"github.com/stretchr/testify/require"

	"railpool/internal/outside/notice"
	"railpool/internal/outside/remote"
)

// Unknown is the one address for which a Mailbox has no user.
const Unknown = "nobody@example.org"

// Mail is one message, decoded.
type Mail struct {
	To      []string // the envelope's recipients
	Header  mail.Header
	Subject string
	Text    string
	HTML    string            // its other version, if it has one
	Files   map[string][]byte // its attachments, by name
}

// Mailbox is an SMTP server that requires a login.
type Mailbox struct {
	Inbox[Mail]
	settings notice.SMTPSettings
}

// NewMailbox starts a server without TLS, which lasts as long as the test.
func NewMailbox(t testing.TB) *Mailbox { return NewMailboxWithTLS(t, "auto") }

// NewMailboxWithTLS is NewMailbox for a value of notice.smtp.tls.
func NewMailboxWithTLS(t testing.TB, mode string) *Mailbox {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	m := &Mailbox{settings: notice.SMTPSettings{
		Host: "127.0.0.1", Port: listener.Addr().(*net.TCPAddr).Port, TLS: mode,
		From: "Tickets <tickets@example.org>", Username: "railpool", Password: "for tests",
	}}
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &session{box: m}, nil }))
	server.ErrorLog = log.New(io.Discard, "", 0)
	switch mode {
	case "starttls":
		server.TLSConfig, m.settings.CAFile = certificate(t)
	case "implicit":
		server.TLSConfig, m.settings.CAFile = certificate(t)
		listener = tls.NewListener(listener, server.TLSConfig)
	default:
		server.AllowInsecureAuth = true
	}
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _, _ = server.Close(), listener.Close() })
	return m
}

// certificate borrows the one that httptest has for loopback.
func certificate(t testing.TB) (config *tls.Config, caFile string) {
	lender := httptest.NewTLSServer(nil)
	defer lender.Close()
	caFile = filepath.Join(t.TempDir(), "ca.pem")
	require.NoError(t, os.WriteFile(caFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}), 0o600))
	return &tls.Config{Certificates: lender.TLS.Certificates}, caFile
}

// Configure points the settings at this server.
func (m *Mailbox) Configure(s *notice.Settings) { s.SMTP = m.settings }

// Env is Configure as RAILPOOL_NAME=value pairs.
func (m *Mailbox) Env() []string {
	const p = "RAILPOOL_NOTICE_SMTP_"
	s := m.settings
	return []string{
		p + "HOST=" + s.Host, p + "PORT=" + strconv.Itoa(s.Port), p + "TLS=" + s.TLS, p + "CA_FILE=" + s.CAFile,
		p + "FROM=" + s.From, p + "USERNAME=" + s.Username, p + "PASSWORD=" + string(s.Password),
	}
}

type session struct {
	box      *Mailbox
	loggedIn bool
	to       []string
}

func (*session) AuthMechanisms() []string { return []string{sasl.Plain} }

func (s *session) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, username, password string) error {
		if s.loggedIn = username == s.box.settings.Username && remote.Secret(password) == s.box.settings.Password; !s.loggedIn {
			return smtp.ErrAuthFailed
		}
		return nil
	}), nil
}

func (s *session) Mail(string, *smtp.MailOptions) error {
	if !s.loggedIn {
		return smtp.ErrAuthRequired
	}
	return nil
}

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	if to == Unknown {
		return &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 1, 1}, Message: "no such user: " + to}
	}
	s.to = append(s.to, to)
	return nil
}

func (s *session) Data(r io.Reader) error {
	message, err := mail.ReadMessage(r)
	if err != nil {
		return err
	}
	subject, err := new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject"))
	if err != nil {
		return err
	}
	m := Mail{To: s.to, Header: message.Header, Subject: subject, Files: map[string][]byte{}}
	if err := m.read(textproto.MIMEHeader(message.Header), message.Body, ""); err != nil {
		return err
	}
	if !s.box.accept(m) {
		return &smtp.SMTPError{Code: 451, EnhancedCode: smtp.EnhancedCode{4, 3, 0}, Message: "try later"}
	}
	return nil
}

// read takes in one part of a message, and any parts within it.
func (m *Mail) read(header textproto.MIMEHeader, body io.Reader, file string) error {
	kind, params, _ := mime.ParseMediaType(header.Get("Content-Type"))
	if params["boundary"] != "" {
		for parts := multipart.NewReader(body, params["boundary"]); ; {
			part, err := parts.NextRawPart()
			if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			} else if err := m.read(part.Header, part, part.FileName()); err != nil {
				return err
			}
		}
	}
	if file != "" {
		var err error
		m.Files[file], err = io.ReadAll(base64.NewDecoder(base64.StdEncoding, body))
		return err
	}
	text, err := io.ReadAll(quotedprintable.NewReader(body))
	if kind == "text/html" {
		m.HTML = string(text)
	} else {
		m.Text = strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	return err
}

func (s *session) Reset() { s.to = nil }

func (*session) Logout() error { return nil }
