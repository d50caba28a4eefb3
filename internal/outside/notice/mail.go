package notice

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	netmail "net/mail"
	"os"
	"slices"
	"strings"

	"github.com/wneessen/go-mail"

	"railpool/internal/kit/brand"
	"railpool/internal/kit/qr"
	"railpool/internal/outside/remote"
	"railpool/internal/store/outbox"
)

// mailer sends each notice as plain text with any QR codes attached, over a connection of its own.
type mailer struct {
	host        string
	implicitTLS bool
	tls         *tls.Config
	options     []mail.Option
	from        *netmail.Address
	brand       *brand.Brand
}

func newMailer(s SMTPSettings, b *brand.Brand) (*mailer, error) {
	from, err := netmail.ParseAddress(s.From)
	if err != nil {
		return nil, fmt.Errorf("notice.smtp.from must be a mail address: %w", err)
	}
	if _, _, err := net.SplitHostPort(s.Host); err == nil {
		return nil, errors.New("notice.smtp.host takes a name alone; the port goes in notice.smtp.port")
	}
	if s.Port < 1 || s.Port > 65535 {
		return nil, fmt.Errorf("notice.smtp.port is %d, and must be from 1 to 65535", s.Port)
	}
	from.Name = cmp.Or(from.Name, b.Name)
	m := &mailer{host: s.Host, from: from, brand: b, options: []mail.Option{mail.WithPort(s.Port), mail.WithoutNoop(), mail.WithoutRset()}}
	if m.tls, err = s.tlsConfig(); err != nil {
		return nil, err
	}
	mode := s.tlsMode()
	switch mode {
	case "starttls":
		m.options = append(m.options, mail.WithTLSPolicy(mail.TLSMandatory), mail.WithTLSConfig(m.tls))
	case "implicit", "none":
		m.implicitTLS = mode == "implicit"
		m.options = append(m.options, mail.WithTLSPolicy(mail.NoTLS))
	default:
		return nil, fmt.Errorf("notice.smtp.tls is %q, and must be auto, starttls, implicit or none", s.TLS)
	}
	if s.Username == "" {
		return m, nil
	}
	if mode == "none" && !remote.Loopback(s.Host) {
		return nil, errors.New("notice.smtp.tls is none, which would send the password in the clear")
	}
	password, err := remote.Read("notice.smtp.password", s.Password, s.PasswordFile)
	if err != nil {
		return nil, err
	}
	m.options = append(m.options, mail.WithUsername(s.Username), mail.WithPassword(password),
		mail.WithOpportunisticSMTPAuth(mail.SMTPAuthPlain, mail.SMTPAuthLogin))
	return m, nil
}

func (s SMTPSettings) tlsConfig() (*tls.Config, error) {
	config := &tls.Config{ServerName: s.Host}
	if s.CAFile == "" {
		return config, nil
	}
	certificates, err := os.ReadFile(s.CAFile)
	if err != nil {
		return nil, fmt.Errorf("notice.smtp.ca_file: %w", err)
	}
	if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(certificates) {
		return nil, errors.New("notice.smtp.ca_file holds no PEM certificate")
	}
	return config, nil
}

func (s SMTPSettings) tlsMode() string {
	switch mode := strings.ToLower(s.TLS); {
	case mode != "auto":
		return mode
	case s.Port == mail.DefaultPortSSL:
		return "implicit"
	case remote.Loopback(s.Host):
		return "none"
	default:
		return "starttls"
	}
}

func (*mailer) carries(n Notice) bool { return n.Email != "" }

func (m *mailer) send(ctx context.Context, message Message) error {
	msg := mail.NewMsg(mail.WithNoDefaultUserAgent())
	msg.FromMailAddress(m.from)
	if msg.To(message.Email) != nil {
		return outbox.Permanent(errors.New("the recipient's address is not valid"))
	}
	msg.SetMessageIDWithValue(message.key() + m.from.Address[strings.LastIndex(m.from.Address, "@"):])
	msg.SetGenHeader("Auto-Submitted", "auto-generated")
	msg.Subject(message.Subject)
	msg.SetBodyString(mail.TypeTextPlain, message.Text)
	if err := cmp.Or(dress(msg, message, m.brand), attachCodes(msg, message.Tickets)); err != nil {
		return err
	}

	// The library heeds no context once connected, and leaves a failed handshake open.
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	dial := func(dialing context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(dialing, network, address)
		if err != nil {
			return nil, err
		}
		context.AfterFunc(ctx, func() { _ = conn.Close() })
		if m.implicitTLS {
			return tls.Client(conn, m.tls), nil
		}
		return conn, nil
	}
	client, err := mail.NewClient(m.host, append(slices.Clip(m.options), mail.WithDialContextFunc(dial))...)
	if err != nil {
		return fmt.Errorf("set up mail: %w", err)
	}
	if err := client.DialAndSendWithContext(ctx, msg); err != nil && !msg.IsDelivered() {
		return mailError(err)
	}
	return nil
}

// attachCodes adds a picture of each ticket's QR code, named for the ticket's place so that a party can tell them apart.
func attachCodes(msg *mail.Msg, tickets []Ticket) error {
	for _, t := range tickets {
		if t.Code == "" {
			continue
		}
		var picture bytes.Buffer
		if err := qr.WritePNG(&picture, t.Code); err != nil {
			return err
		}
		if err := msg.AttachReader(strings.TrimPrefix(t.Seat+" "+t.ID, " ")+".png", &picture); err != nil {
			return err
		}
	}
	return nil
}

// mailError keeps the codes of a refusal and drops its words, which quote the recipient.
func mailError(err error) error {
	refusal, ok := errors.AsType[*mail.SendError](err)
	if !ok {
		return fmt.Errorf("reach the mail server: %w", err)
	}
	status := refusal.EnhancedStatusCode()
	err = fmt.Errorf("mail failed while %s: %d %s", refusal.Reason, refusal.ErrorCode(), status)
	// 5.7 is the server's policy, such as a relay not yet allowed, and passes once that is put right.
	if refusal.Reason == mail.ErrSMTPRcptTo && refusal.ErrorCode() >= 500 && !strings.HasPrefix(status, "5.7.") {
		return outbox.Permanent(err)
	}
	return err
}
