package e2e

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/internal/e2e/railway"
)

func TestATicketIsPrintedOnce(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{})
	buyer, p := r.Passenger(), railway.Adult()
	p.Name, p.Phone = "欧阳修", "13800138000"
	order := buyer.Buy(railway.Through().For(p), railway.Through().On(railway.NextDay).For(p), railway.Between("A", "B").By("K9001").For(p))
	unpaid := buyer.Hold(railway.Between("A", "B").By("K9001").On(railway.NextDay).For(p))
	first, second, refunded := order.Tickets[0].ID, order.Tickets[1].ID, order.Tickets[2].ID
	buyer.Refund(refunded)
	kiosks := []*railway.Caller{r.Kiosk, r.Key("kiosk", "kiosk 2").On(r.AddNode())}
	toCollect := func() []railway.Ticket {
		return railway.As[struct{ Tickets []railway.Ticket }](r.Kiosk.Post("/v1/kiosk/lookup", p.Document())).Tickets
	}

	found := toCollect()
	require.Len(t, found, 2)
	require.Equal(t, railway.Person{Name: "欧**", IDType: "resident", IDNumber: p.IDNumber[:4] + "***********" + p.IDNumber[15:]}, found[0].Passenger)
	require.Empty(t, found[0].Code)
	r.Kiosk.Post("/v1/kiosk/collect", p.Document(refunded)).Refused(http.StatusConflict, "not_collectable")
	r.Kiosk.Post("/v1/kiosk/collect", p.Document(unpaid.Tickets[0].ID)).Refused(http.StatusNotFound, "not_found")
	r.Kiosk.Post("/v1/kiosk/collect", railway.Adult().Document(first)).Refused(http.StatusNotFound, "not_found")

	answers := railway.Together(4, func(i int) *railway.Answer {
		return kiosks[i%2].Post("/v1/kiosk/collect", p.Document([]string{first, second}[i/2]))
	})
	require.Equal(t, map[string]int{"ok": 1, "already_collected": 1}, railway.Tally(answers[:2]))
	require.Equal(t, map[string]int{"ok": 1, "already_collected": 1}, railway.Tally(answers[2:]))
	require.Empty(t, toCollect())
	won := 0
	if answers[1].OK() {
		won = 1
	}
	jammed, jammedAt, elsewhere := railway.As[railway.Ticket](answers[won]), kiosks[won], kiosks[1-won]
	require.Equal(t, []string{"kiosk 1", "kiosk 2"}[won], buyer.Ticket(first).CollectedIn)
	require.WithinDuration(t, r.Clock.Now(), jammed.CollectedAt, 0)

	elsewhere.Post("/v1/kiosk/print-failed", p.Document(first)).Refused(http.StatusConflict, "conflict")
	jammedAt.Post("/v1/kiosk/print-failed", p.Document(first)).Is(http.StatusOK)
	reprint := railway.As[railway.Ticket](elsewhere.Post("/v1/kiosk/collect", p.Document(first)))
	require.Equal(t, 2, reprint.Prints)
	require.Contains(t, r.Log(), `msg="kiosk failed print" ticket=`+first)
	require.Contains(t, r.Log(), `msg="kiosk collection" ticket=`+first+" print=2")
	elsewhere.Post("/v1/kiosk/print-failed", p.Document(first)).Refused(http.StatusConflict, "already_collected")
	r.Window.Post("/v1/window/verify", railway.JSON{"code": jammed.Code}).Refused(http.StatusNotFound, "not_found")
	require.Equal(t, first, railway.As[railway.Ticket](r.Window.Post("/v1/window/verify", railway.JSON{"code": reprint.Code})).ID)

	r.Kiosk.Post("/v1/tickets/"+first+"/refund", nil).Refused(http.StatusForbidden, "forbidden")
	r.Kiosk.Post("/v1/orders", railway.Tickets(railway.Through())).Refused(http.StatusForbidden, "forbidden")
	buyer.Post("/v1/tickets/"+first+"/refund", nil).Refused(http.StatusConflict, "not_refundable")
	buyer.Post("/v1/tickets/"+second+"/change", railway.JSON{"train": "G1015", "date": railway.NextDay}).Refused(http.StatusConflict, "not_changeable")
	r.Window.Refund(first)
	r.Window.Change(second, "G1015", railway.NextDay)
}
