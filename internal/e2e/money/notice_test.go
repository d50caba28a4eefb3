package money

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/require"

	"railpool/internal/app/config"
	"railpool/internal/e2e/railway"
	"railpool/internal/outside/notice"
	"railpool/internal/outside/notice/noticetest"
)

func reachable(email, phone string) railway.Person {
	p := railway.Adult()
	p.Email, p.Phone = email, phone
	return p
}

func startMailing(t *testing.T) (*rig, *noticetest.Mailbox) {
	mail := noticetest.NewMailbox(t)
	return start(t, "sandbox", 1, func(c *config.Config) { mail.Configure(&c.Notice) }), mail
}

func register(r *railway.Railway, language string) *railway.Caller {
	r.Anyone.Post("/v1/accounts", railway.JSON{
		"username": "buyer", "password": railway.Password, "email": "buyer@example.org", "language": language,
	}).Is(http.StatusCreated)
	return r.SignIn("buyer")
}

func TestEveryEventIsSentByMailAndWebhook(t *testing.T) {
	t.Parallel()
	for _, language := range []string{"zh", "en"} {
		r, mail := startMailing(t)
		c := register(r.Railway, language)
		ride := railway.Through()
		ride.Passenger.Name = "<b>Li</b> & Co"

		first := c.Buy(ride)
		served := c.Wait(railway.WaitFor([]railway.Person{railway.Adult()}, "G1011"))
		next := c.Wait(railway.WaitFor([]railway.Person{railway.Adult()}, "G1011"))
		change := c.Pay(c.Change(first.Tickets[0].ID, "G1013", railway.D).ID)
		require.True(t, r.Operator.Post("/v1/runs/"+railway.D+"/G1013/retime", railway.JSON{"minutes": 10}).OK())
		c.Refund(c.Order(served.ID).Tickets[0].ID)
		again := c.Wait(railway.WaitFor([]railway.Person{railway.Adult()}, "G1011"))
		require.True(t, r.Operator.Post("/v1/runs/"+railway.D+"/G1013/cancel", nil).OK())
		expired := c.Hold(railway.Through().By("G1015"))
		r.Clock.Set(railway.Departure)
		c.AwaitStatus(expired.ID, "expired")
		c.AwaitStatus(again.ID, "expired")

		r.drain(notice.KindMail)
		for event, order := range map[notice.Event]string{
			notice.Held: first.ID, notice.Paid: first.ID, notice.Changed: change.ID, notice.Retimed: change.ID, notice.TrainCancelled: change.ID,
			notice.WaitlistJoined: next.ID, notice.WaitlistServed: served.ID, notice.Refunded: served.ID, notice.WaitlistLapsed: again.ID, notice.Expired: expired.ID,
		} {
			told := r.told(event, order)
			require.Len(t, told, 1, event)
			require.Equal(t, language == "zh", strings.ContainsFunc(told[0].Subject, func(c rune) bool { return unicode.Is(unicode.Han, c) }), told[0].Subject)
			at := slices.IndexFunc(mail.All(), func(m noticetest.Mail) bool { return m.Text == told[0].Text })
			require.NotEqual(t, -1, at, "no mail says %s", told[0].Text)
			require.Equal(t, []string{"buyer@example.org"}, mail.All()[at].To)
			issues := event == notice.Paid || event == notice.Changed || event == notice.WaitlistServed
			require.Contains(t, mail.All()[at].Header.Get("Content-Type"), map[bool]string{true: "multipart/mixed", false: "text/plain"}[issues])
		}
		require.Contains(t, r.told(notice.Paid, first.ID)[0].Text, ride.Passenger.Name)
		require.Contains(t, r.told(notice.Retimed, change.ID)[0].Text, "2027-03-20 10:10")
		require.Contains(t, r.told(notice.Held, served.ID)[0].Text, "2027-03-10 10:45 (UTC+08:00)")
		require.Empty(t, r.told(notice.Paid, served.ID))

		ride.Passenger.Name = "Li\r\nBcc: eve@example.org"
		require.Contains(t, c.Post("/v1/orders", railway.Tickets(ride)).Refused(422, "invalid").Field, "name")
	}
}

func TestOnlyThePayerHearsOfTheMoney(t *testing.T) {
	t.Parallel()
	r := start(t, "sandbox", 9)
	heard := func(event notice.Event, order string) (lines []string) {
		for _, n := range r.told(event, order) {
			require.Equal(t, n.Amount != "", strings.Contains(n.Text, "CNY"))
			lines = append(lines, strings.Join([]string{n.Email, n.Phone, n.Amount, strings.Repeat("T", len(n.Tickets))}, "|"))
		}
		return lines
	}
	ride, c := railway.Through(), register(r.Railway, "en")
	order := c.Buy(
		ride.For(reachable("buyer@example.org", "13800000001")), ride.For(reachable("buyer@example.org", "13800000002")),
		ride.For(reachable("friend@example.org", "")), ride.For(reachable("friend@example.org", "")), ride)
	const payer = "buyer@example.org|13800000001|"
	require.Equal(t, []string{payer + "2690.00|TTTTT"}, heard(notice.Held, order.ID))
	require.ElementsMatch(t, []string{payer + "2690.00|TTTTT", "|13800000002||T", "friend@example.org|||TT"}, heard(notice.Paid, order.ID))
	c.Refund(order.Tickets[2].ID)
	require.ElementsMatch(t, []string{"buyer@example.org||538.00|T", "friend@example.org|||T"}, heard(notice.Refunded, order.ID))

	order = r.Window.Buy(ride.For(railway.Adult()), ride.For(reachable("", "13800000003")), ride.For(reachable("", "13800000004")))
	require.ElementsMatch(t, []string{"|13800000003|1614.00|TTT", "|13800000004||T"}, heard(notice.Paid, order.ID))
}

func TestNoticesSurviveARestartAndADaysOutage(t *testing.T) {
	t.Parallel()
	r, mail := startMailing(t)
	mail.Outage(true)
	r.hooks.Outage(true)
	order := register(r.Railway, "zh").Buy(railway.Through())
	r.Eventually("both have been tried", func() bool { return mail.Refusals() >= 2 && r.hooks.Refusals() >= 2 })
	r.Restart()
	r.waitOut(3*time.Hour, "they are stuck", func() bool { return len(pages[stuck](r.Operator, "/v1/notices/stuck")) == 4 })
	require.Greater(t, r.Clock.Now().Sub(railway.At("03-10 10:00")), 24*time.Hour)
	mail.Outage(false)
	r.hooks.Outage(false)
	r.waitOut(5*time.Minute, "they arrive", func() bool { return len(mail.All()) >= 2 && len(r.hooks.All()) >= 2 })
	require.Len(t, r.told(notice.Paid, order.ID), 1)
	r.awaitStuck("/v1/notices/stuck", 0)
}

// This test is not parallel, as a process's metrics show one outbox.
func TestUndeliverableMailReachesTheOperator(t *testing.T) {
	r, _ := startMailing(t)
	order := r.Window.Hold(railway.Through().For(reachable(noticetest.Unknown, "")))
	n := r.awaitStuck("/v1/notices/stuck", 1)[0]
	require.Equal(t, stuck{ID: n.ID, Order: order.ID, Channel: "mail", Event: "order.held", LastError: n.LastError}, n)
	require.Contains(t, n.LastError, "550")

	families, err := prometheus.DefaultGatherer.Gather()
	require.NoError(t, err)
	backlog := map[string]float64{}
	for _, family := range families {
		for _, m := range family.GetMetric() {
			if family.GetName() == "railpool_outbox_tasks" && m.GetLabel()[0].GetValue() == notice.KindMail {
				backlog[m.GetLabel()[1].GetValue()] = m.GetGauge().GetValue()
			}
		}
	}
	require.Equal(t, map[string]float64{"waiting": 1, "due": 0, "stuck": 1}, backlog)

	r.Operator.Post("/v1/notices/"+n.ID+"/retry", nil).Is(http.StatusAccepted)
	r.Eventually("it is tried again", func() bool { return pages[struct{ Attempts int }](r.Operator, "/v1/notices/stuck")[0].Attempts == 2 })
	r.Operator.Do(http.MethodDelete, "/v1/notices/"+n.ID, nil).Is(http.StatusNoContent)
	r.drain(notice.KindMail)
}

func TestAPasswordIsChangedAndResetByMail(t *testing.T) {
	t.Parallel()
	r, mail := startMailing(t)
	c := register(r.Railway, "en")
	signsIn := func(password string) bool {
		return r.Anyone.Post("/v1/sessions", railway.JSON{"username": "buyer", "password": password}).OK()
	}
	c.Post("/v1/account/password", railway.JSON{"password": railway.Password, "new_password": "the second password"}).Is(http.StatusNoContent)
	require.False(t, signsIn(railway.Password))
	require.True(t, signsIn("the second password"))

	for _, username := range []string{"stranger", "buyer"} {
		r.Anyone.Post("/v1/password-resets", railway.JSON{"username": username}).Is(http.StatusAccepted)
	}
	token := regexp.MustCompile(`/#/reset/(\S+)`).FindStringSubmatch(mail.Await(t, 1)[0].Text)[1]
	finish := railway.JSON{"token": token, "new_password": "the third password"}
	r.Anyone.Post("/v1/password-resets/finish", finish).Is(http.StatusNoContent)
	require.False(t, r.Anyone.Post("/v1/password-resets/finish", finish).OK())
	require.True(t, signsIn("the third password"))
	r.Eventually("the old session has ended", func() bool {
		r.Clock.Advance(time.Second)
		return c.Get("/v1/account").Status == http.StatusUnauthorized
	})
	require.Empty(t, r.told(notice.PasswordReset, ""))
	require.NotContains(t, r.Log(), token)
}

func TestTheDemoShowsNoticesWithNoMailServer(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Board: new(notice.Board)})
	order := r.Window.Hold(railway.Through())
	var shown []railway.JSON
	r.Eventually("the board has it", func() bool {
		shown = railway.As[struct{ Notices []railway.JSON }](r.Window.Get("/v1/demo/notices")).Notices
		return len(shown) == 1
	})
	require.Equal(t, "订单 "+order.ID+" 待支付", shown[0]["subject"])
}
