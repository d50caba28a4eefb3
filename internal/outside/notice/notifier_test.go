package notice_test

import (
	"net/http"
	"net/http/httptest"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/internal/kit/brand"
	"railpool/internal/outside/notice"
	"railpool/internal/outside/notice/noticetest"
	"railpool/internal/outside/remote"
	"railpool/internal/store/commit"
	"railpool/internal/store/mongod/mongodtest"
	"railpool/internal/store/outbox"
	"railpool/internal/store/outbox/outboxtest"
)

func TestMain(m *testing.M) { mongodtest.Main(m) }

func held() notice.Notice {
	at := time.Date(2027, 3, 19, 1, 0, 0, 0, time.UTC)
	return notice.Notice{
		ID: "n1", Event: notice.Held, At: at, Email: "li@example.org", Phone: "+8613800000000",
		Order: "E1", Amount: 53800, Currency: "CNY", Expires: at.Add(45 * time.Minute).In(time.FixedZone("", 8*60*60)),
		Tickets: []notice.Ticket{{
			ID: "T1", Name: "李四", Train: "G1011", From: "武汉", To: "深圳北", Seat: "02-05A", Class: "二等座", Departs: "2027-03-20T14:20:00+08:00",
		}},
	}
}

func start(t *testing.T, board *notice.Board, configure ...func(*notice.Settings)) (*outboxtest.Rig, *notice.Notifier) {
	r, settings := outboxtest.New(t), notice.DefaultSettings()
	for _, apply := range configure {
		apply(&settings)
	}
	notifier, err := notice.New(settings, &brand.Brand{}, r.Outbox, board)
	require.NoError(t, err)
	r.Start(r.Outbox)
	return r, notifier
}

func TestEveryChannelCarriesANotice(t *testing.T) {
	t.Parallel()
	mailbox, receiver, board := noticetest.NewMailbox(t), noticetest.NewReceiver(t), &notice.Board{}
	r, notifier := start(t, board, mailbox.Configure, receiver.Configure)
	require.NoError(t, r.Commit(func(tx *commit.Tx) { notifier.Add(tx, held()) }))

	const text = "订单 E1 待支付\n\n订单已提交。请在 2027-03-19 09:45 (UTC+08:00) 前支付 538.00 CNY，逾期订单自动取消。\n\n" +
		"李四：G1011 次，武汉 → 深圳北，2027-03-20 14:20 开，二等座 02-05A\n"
	mail := mailbox.Await(t, 1)[0]
	require.Equal(t, []string{"li@example.org"}, mail.To)
	require.Equal(t, "订单 E1 待支付", mail.Subject)
	require.Equal(t, text, mail.Text)

	require.Equal(t, notice.Payload{Type: notice.Held, Timestamp: held().At, Data: notice.PayloadData{
		ID: "n1", Language: "zh", Email: "li@example.org", Phone: "+8613800000000", Order: "E1", Amount: "538.00", Currency: "CNY",
		Expires: held().Expires.UTC(), Tickets: held().Tickets, Subject: mail.Subject, Text: text,
	}}, receiver.Await(t, 1)[0].Payload)

	r.AwaitBacklog(notice.KindBoard, outbox.Count{})
	require.Equal(t, text, board.Recent()[0].Text)
}

func TestHostileNameStaysText(t *testing.T) {
	t.Parallel()
	mailbox := noticetest.NewMailbox(t)
	_, notifier := start(t, nil, mailbox.Configure)
	n := held()
	n.Language, n.Order = "en", "E1\r\nBcc: eve@example.org"
	n.Tickets[0].Name = "Li\r\n.\r\nBcc: eve@example.org\u2028<b>{amount}%s</b>\u202e"
	require.NoError(t, notifier.Post(t.Context(), n))

	mail := mailbox.Await(t, 1)[0]
	require.Equal(t, []string{"li@example.org"}, mail.To)
	require.Empty(t, mail.Header.Get("Bcc"))
	require.Equal(t, "text/plain; charset=UTF-8", mail.Header.Get("Content-Type"))
	require.Contains(t, mail.Text, "\nLi . Bcc: eve@example.org <b>{amount}%s</b> : train G1011,")
}

func TestOutageLosesNothingAndIDsAreStable(t *testing.T) {
	t.Parallel()
	mailbox, receiver := noticetest.NewMailbox(t), noticetest.NewReceiver(t)
	r, notifier := start(t, nil, mailbox.Configure, receiver.Configure)
	mailbox.Outage(true)
	receiver.Outage(true)
	require.NoError(t, notifier.Post(t.Context(), held()))
	require.Contains(t, r.AwaitError(notice.KindMail+"-n1"), "451")
	require.Contains(t, r.AwaitError(notice.KindWebhook+"-n1"), "503")
	mailbox.Outage(false)
	receiver.Outage(false)
	r.Advance(24 * time.Hour)

	other := held()
	other.ID = "n2"
	for _, n := range []notice.Notice{held(), other} {
		r.AwaitBacklog(notice.KindMail, outbox.Count{})
		r.AwaitBacklog(notice.KindWebhook, outbox.Count{})
		require.NoError(t, notifier.Post(t.Context(), n))
	}
	mails, hooks := mailbox.Await(t, 3), receiver.Await(t, 3)
	require.Equal(t, mails[0].Header.Get("Message-ID"), mails[1].Header.Get("Message-ID"))
	require.NotEqual(t, mails[0].Header.Get("Message-ID"), mails[2].Header.Get("Message-ID"))
	require.Equal(t, hooks[0].ID, hooks[1].ID)
	require.NotEqual(t, hooks[0].ID, hooks[2].ID)
}

func TestResetLinkGoesOnlyByMail(t *testing.T) {
	t.Parallel()
	mailbox, receiver := noticetest.NewMailbox(t), noticetest.NewReceiver(t)
	r, notifier := start(t, nil, mailbox.Configure, receiver.Configure)
	const link = "https://example.org/reset#token=abc"
	require.NoError(t, notifier.Post(t.Context(), notice.Notice{ID: "n1", Event: notice.PasswordReset, Email: "li@example.org", Link: link}))
	require.Contains(t, mailbox.Await(t, 1)[0].Text, "\n"+link+"\n")
	r.AwaitBacklog(notice.KindWebhook, outbox.Count{})
	require.Empty(t, receiver.All())
	require.True(t, notifier.CanMail())

	_, hooksOnly := start(t, nil, receiver.Configure)
	require.True(t, hooksOnly.Enabled())
	require.False(t, hooksOnly.CanMail())
	_, silent := start(t, nil)
	require.False(t, silent.Enabled())
}

func TestBadAddressIsStuckAndNotRepeated(t *testing.T) {
	t.Parallel()
	r, notifier := start(t, nil, noticetest.NewMailbox(t).Configure)
	for i, address := range []string{noticetest.Unknown, "nobody\r\nRCPT TO:<eve@example.org>", ""} {
		n := held()
		n.ID, n.Email = strconv.Itoa(i), address
		require.NoError(t, notifier.Post(t.Context(), n))
	}
	r.AwaitBacklog(notice.KindMail, outbox.Count{Waiting: 2, Stuck: 2})
	stuck, _, err := outbox.Stuck[notice.Notice](t.Context(), r.Outbox, notice.Kind, "", 10)
	require.NoError(t, err)
	for _, task := range stuck {
		require.NotContains(t, task.LastError, "nobody")
		require.NoError(t, r.Discard(t.Context(), task.ID))
	}
}

func TestMailOverTLS(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, server string
		change       func(*notice.Settings)
		failure      string
	}{
		{"starttls", "starttls", func(*notice.Settings) {}, ""},
		{"implicit", "implicit", func(*notice.Settings) {}, ""},
		{"untrusted starttls", "starttls", func(s *notice.Settings) { s.SMTP.CAFile = "" }, "certificate"},
		{"untrusted implicit", "implicit", func(s *notice.Settings) { s.SMTP.CAFile = "" }, "certificate"},
		{"not offered", "none", func(s *notice.Settings) { s.SMTP.TLS = "starttls" }, "STARTTLS"},
		{"wrong password", "starttls", func(s *notice.Settings) { s.SMTP.Password = "wrong" }, "535"},
	} {
		t.Run(c.name, func(t *testing.T) {
			mailbox := noticetest.NewMailboxWithTLS(t, c.server)
			r, notifier := start(t, nil, mailbox.Configure, c.change)
			require.NoError(t, notifier.Post(t.Context(), held()))
			if c.failure == "" {
				mailbox.Await(t, 1)
				return
			}
			require.Contains(t, r.AwaitError(notice.KindMail+"-n1"), c.failure)
			require.Empty(t, mailbox.All())
		})
	}
}

func TestWebhookFollowsNoRedirectAndHidesItsURL(t *testing.T) {
	t.Parallel()
	receiver, settings := noticetest.NewReceiver(t), notice.DefaultSettings()
	receiver.Configure(&settings)
	redirector := httptest.NewServer(http.RedirectHandler(string(settings.Webhook.URL), http.StatusTemporaryRedirect))
	defer redirector.Close()
	r, notifier := start(t, nil, receiver.Configure, func(s *notice.Settings) { s.Webhook.URL = remote.Secret(redirector.URL + "/?token=hunter2") })
	n := held()
	require.NoError(t, notifier.Post(t.Context(), n))
	require.Contains(t, r.AwaitError(notice.KindWebhook+"-n1"), "307")
	require.Empty(t, receiver.All())

	redirector.Close()
	n.ID = "n2"
	require.NoError(t, notifier.Post(t.Context(), n))
	require.NotContains(t, r.AwaitError(notice.KindWebhook+"-n2"), "hunter2")
}

func TestBadSettingsAreNamed(t *testing.T) {
	t.Parallel()
	r, mailbox, receiver := outboxtest.New(t), noticetest.NewMailbox(t), noticetest.NewReceiver(t)
	for want, spoil := range map[string]func(*notice.Settings){
		"notice.language":       func(s *notice.Settings) { s.Language = "fr" },
		"notice.smtp.host is":   func(s *notice.Settings) { s.SMTP.Host = "" },
		"notice.smtp.port":      func(s *notice.Settings) { s.SMTP.Host = "localhost:25" },
		"notice.smtp.from":      func(s *notice.Settings) { s.SMTP.From = "" },
		"notice.smtp.tls":       func(s *notice.Settings) { s.SMTP.TLS = "maybe" },
		"notice.smtp.password":  func(s *notice.Settings) { s.SMTP.Password = "" },
		"in the clear":          func(s *notice.Settings) { s.SMTP.Host, s.SMTP.TLS = "mail.invalid", "none" },
		"notice.webhook.url":    func(s *notice.Settings) { s.Webhook.URL = "http://sms.invalid/" },
		"notice.webhook.secret": func(s *notice.Settings) { s.Webhook.Secret = "not base64!" },
	} {
		settings := notice.DefaultSettings()
		mailbox.Configure(&settings)
		receiver.Configure(&settings)
		spoil(&settings)
		_, err := notice.New(settings, &brand.Brand{}, r.Outbox, nil)
		require.ErrorContains(t, err, want)
	}
}
