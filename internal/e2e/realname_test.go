package e2e

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/internal/app/config"
	"railpool/internal/e2e/railway"
)

func TestOnePersonMakesOneJourneyAtATime(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{})
	p := railway.Adult()
	first := railway.Between("武汉", "广州南").For(p)
	held := r.Agency.Buy(first)

	for _, channel := range []*railway.Caller{r.Passenger(), r.Window, r.Phone, r.Agency} {
		for _, ride := range []railway.Ride{railway.Between("郴州西", "深圳北"), railway.Between("武汉", "咸宁北").By("G1013")} {
			a := channel.Post("/v1/orders", railway.Tickets(ride.For(p)))
			a.Refused(http.StatusConflict, "journey_conflict")
			for _, ofTheOther := range []string{held.ID, "G1011", "广州南", railway.D} {
				require.NotContains(t, string(a.Body), ofTheOther)
			}
		}
	}
	r.Window.Post("/v1/waitlist", railway.WaitFor([]railway.Person{p}, "G1013")).Refused(http.StatusConflict, "journey_conflict")
	r.Window.Buy(railway.Between("广州南", "深圳北").For(p))

	twice := railway.Through()
	r.Window.Post("/v1/orders", railway.Tickets(twice, twice.By("G1013"))).Refused(http.StatusConflict, "journey_conflict")

	old := held.Tickets[0]
	r.Agency.Refund(old.ID)
	first.Place = railway.JSON{"seat": old.Seat}
	again := r.Agency.Buy(first).Tickets[0]
	require.Equal(t, old.Seat, again.Seat)
	require.NotEqual(t, old.ID, again.ID)

	second := r.AddNode()
	for range 5 {
		rival := railway.Through().On(railway.NextDay)
		answers := railway.Together(2, func(i int) *railway.Answer {
			return r.Window.On([]*railway.Node{r.Node, second}[i]).Post("/v1/orders", railway.Tickets(rival.By([]string{"G1011", "G1013"}[i])))
		})
		require.Equal(t, map[string]int{"ok": 1, "journey_conflict": 1}, railway.Tally(answers))
	}
}

func TestRealNameCanBeSwitchedOff(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Configure: func(c *config.Config) { c.Rules.Order.RealName = false }})
	ride := railway.Through()
	require.Len(t, r.Window.Buy(ride, ride).Tickets, 2)
}

func TestAPersonIsADocument(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{})
	resident := func(number string) railway.Person {
		return railway.Person{Name: "张三", IDType: "resident", IDNumber: number}
	}
	order := func(p railway.Person) *railway.Answer {
		return r.Window.Post("/v1/orders", railway.Tickets(railway.Through().For(p)))
	}
	ticket := r.Window.Buy(railway.Through().For(resident("11010519491231002X"))).Tickets[0]
	require.Equal(t, "1101***********02X", ticket.Passenger.IDNumber)

	for _, spelling := range []string{"11010519491231002x", "１１０１０５１９４９１２３１００２Ｘ", "110105491231002", " 11010519491231002X "} {
		namesake := resident(spelling)
		namesake.Name = "李四"
		order(namesake).Refused(http.StatusConflict, "journey_conflict")
		found := railway.As[struct{ Tickets []railway.Ticket }](r.Kiosk.Post("/v1/kiosk/lookup", namesake.Document())).Tickets
		require.Len(t, found, 1)
		require.Equal(t, ticket.ID, found[0].ID)
	}
	for _, wrong := range []string{"110105194912310021", "110105194902300020"} {
		require.Equal(t, "tickets[0].passenger.id_number", order(resident(wrong)).Refused(http.StatusUnprocessableEntity, "invalid").Field)
	}

	order(railway.Person{Name: "张三", IDType: "passport", IDNumber: "E12345678"}).Is(http.StatusCreated)
	for _, name := range []string{"阿布都·买买提", "李shen", "刘䶮", "𠮷田", `<b>O'Neil & "$x"`} {
		p := railway.Adult()
		p.Name = name
		require.Equal(t, name, r.Window.Order(railway.As[railway.Order](order(p)).ID).Tickets[0].Passenger.Name)
	}
}
