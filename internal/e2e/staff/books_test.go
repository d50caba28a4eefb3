package staff_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/internal/app/config"
	rw "railpool/internal/e2e/railway"
)

type receipt struct {
	Number, Amount, Tax  int
	Kind, Method, Seller string
	TaxID                string `json:"tax_id"`
}

func receipts(a *rw.Answer) []receipt { return rw.As[struct{ Receipts []receipt }](a).Receipts }

func TestEachPaymentAndRefundHasAReceiptThatKeepsItsDetails(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Now: rw.At("03-19 20:00"), Configure: func(c *config.Config) { c.Receipt.Seller, c.Receipt.TaxID = "Test Rail", "T1" }})
	buyer := r.Passenger()
	order := buyer.Buy(rw.Through())
	path := "/v1/orders/" + order.ID + "/receipts"
	paid := receipt{1, 53800, 4442, "payment", "sandbox", "Test Rail", "T1"} // 538 × 9 ÷ 109 is 44.422
	require.Equal(t, []receipt{paid}, receipts(buyer.Get(path)))
	r.Restart(func(c *config.Config) { c.Receipt.Seller, c.Receipt.TaxRate = "", 1600 })
	buyer.Refund(order.Tickets[0].ID)
	r.Eventually("the refund is paid", func() bool { return buyer.Order(order.ID).Refunds[0].Status == "paid" })
	require.Equal(t, []receipt{paid, {2, 43050, 5938, "refund", "sandbox", "Railway", "T1"}}, receipts(buyer.Get(path)))

	r.Clock.Set(rw.At("03-20 07:00").AddDate(1, 0, 0))
	r.Rollover()
	r.Clock.Advance(200 * 24 * time.Hour)
	r.Rollover()
	r.Window.Get(path).Refused(404, "not_found")
	require.Len(t, receipts(r.Operator.Get("/v1/receipts", "order", order.ID)), 2, "receipts outlive their order")
	file := rows(t, r.Command("report", "receipts", "2027-03-19"))
	require.Equal(t, []string{"538.00", "-430.50", "-59.38"}, []string{file[1][7], file[2][7], file[2][8]})
}

func TestReceiptsFromTwoNodesAreNumberedWithoutAGap(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(60))})
	nodes := []*rw.Node{r.Node, r.AddNode()}
	orders := make([]rw.Order, 60)
	for i := range orders {
		orders[i] = r.Window.Hold(rw.Through())
	}
	// Each order is paid twice at once, so half of the attempts fail, and readers have both nodes number meanwhile.
	rw.Together(120, func(i int) *rw.Answer {
		window := r.Window.On(nodes[i%2])
		window.Post("/v1/orders/"+orders[i/2].ID+"/payments", rw.JSON{"method": "cash"})
		return window.Get("/v1/orders/" + orders[i/2].ID + "/receipts")
	})
	var numbers []int
	for _, one := range receipts(r.Operator.Get("/v1/receipts", "limit", "200")) {
		numbers = append(numbers, one.Number)
	}
	slices.Sort(numbers)
	require.Len(t, numbers, 60)
	for i, number := range numbers {
		require.Equal(t, i+1, number)
	}
}

func TestSalesAreSplitAlikeBeforeAndAfterTheirDaysAreSummed(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Now: rw.At("03-17 10:00"), Timetable: rw.Line(rw.Seats(5), "1,first,4,AC-DF")})
	clerk := r.Staff("clerk")
	sold := clerk.Buy(rw.Through(), rw.Through().For(rw.Born("2025-01-01")), rw.Between("武汉", "长沙南").In("first"))
	changed := r.Agency.Buy(rw.Through())
	r.Clock.Set(rw.At("03-18 10:00"))
	r.Window.Refund(sold.Tickets[2].ID)
	r.Agency.Change(changed.Tickets[0].ID, "G1015", rw.D)
	r.Passenger().Buy(rw.Through())

	check := func() {
		for by, want := range map[string]string{
			"train":   "G1011 3 1 107600 3300; G1015 1 0 46500 FEE",
			"pair":    "武汉深圳北 3 0 154100 FEE; 武汉长沙南 1 1 0 3300",
			"class":   "second 3 0 154100 FEE; first 1 1 0 3300",
			"channel": "web 1 0 53800 0; window 2 1 53800 3300; agency 1 0 46500 FEE",
			"agency":  " 3 1 107600 3300; agency 1 1 0 46500 FEE",
			"clerk":   " 2 0 100300 FEE; " + clerk.Username + " 2 0 86800 0; window 1 0 1 -33000 3300",
		} {
			var lines []string
			for _, l := range rw.As[struct {
				Lines []struct {
					Name, To                    string
					Sold, Refunded, Fares, Fees int
				}
			}](r.Operator.Get("/v1/reports/split", "by", by, "date", "2027-03-17", "to", "2027-03-18")).Lines {
				lines = append(lines, fmt.Sprint(l.Name+l.To, " ", l.Sold, l.Refunded, l.Fares, l.Fees))
			}
			require.Equal(t, strings.ReplaceAll(want, "FEE", "750"), strings.Join(lines, "; "), by)
		}
		require.Equal(t, [][]string{{"from", "to", "currency", "sold", "refunded", "fares", "fees"}, {"武汉", "深圳北", "CNY", "2", "0", "1076.00", "0.00"}},
			rows(t, string(r.Operator.Get("/v1/reports/split.csv", "by", "pair", "date", "2027-03-17").Body))[:2])
	}
	r.Rollover()
	check()
	r.Clock.Set(rw.At("03-19 00:05"))
	r.Rollover()
	// Only the days' sums are left to read.
	require.NoError(t, r.Mongo.Database(r.Prefix+"_orderpool").Collection("sales").Drop(t.Context()))
	check()
	require.Contains(t, r.Command("report", "split", "2027-03-18", "--by", "train"), "G1015,CNY,1,0,465.00")
}

func TestARunsLoadAndRefusalsOutliveIt(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(2))})
	second := r.AddNode()
	r.Window.Buy(rw.Through().Party(2)...)
	for _, c := range []*rw.Caller{r.Window, r.Window.On(second), r.Agency} {
		c.Post("/v1/orders", rw.Tickets(rw.Through().By("G1015"), rw.Through())).Refused(409, "sold_out")
	}
	r.Window.Post("/v1/orders", rw.Tickets(rw.Between("武汉", "长沙南"))).Refused(409, "sold_out")
	r.Window.Post("/v1/orders/quote", rw.Tickets(rw.Through())).Refused(409, "sold_out")
	second.Stop()
	load := string(r.Operator.Get("/v1/runs/" + rw.D + "/G1011/load.csv").Is(200).Body)

	r.Clock.Set(rw.At("03-25 00:05"))
	r.Rollover()
	r.Operator.Get("/v1/runs/"+rw.D+"/G1011").Refused(404, "not_found")
	require.Equal(t, load, r.Command("report", "load", rw.D, "G1011"))
	require.Equal(t, [][]string{{rw.D, "G1011", "武汉", "深圳北", "second", "3"}, {rw.D, "G1011", "武汉", "长沙南", "second", "1"}},
		rows(t, string(r.Operator.Get("/v1/runs/"+rw.D+"/G1011/refusals.csv").Body))[1:])
	r.Operator.Get("/v1/runs/"+rw.D+"/G9/load").Refused(404, "not_found")
}

func TestTheAuditFindsWrongFundsAndMissingReceipts(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{NoAudit: true})
	r.Operator.Do("PATCH", "/v1/agencies/agency 1", rw.JSON{"credit": 200000, "commission_percent": 1}).Is(200)
	for range 3 {
		onAccount(r.Agency, r.Agency.Hold(rw.Through()).ID).Is(201)
	}
	require.Len(t, receipts(r.Operator.Get("/v1/receipts")), 3)
	r.Stop()
	r.Audit()
	db := r.Mongo.Database(r.Prefix + "_orderpool")
	damage := func(collection string, filter, change bson.M, finding string) {
		_, err := db.Collection(collection).UpdateOne(t.Context(), filter, change)
		require.NoError(t, err)
		out := r.Try("audit")
		require.Equal(t, 1, out.Exit)
		require.Contains(t, out.Stdout, finding)
	}
	damage("agencies", bson.M{}, bson.M{"$inc": bson.M{"balance": 1}}, "[-161399 1614], but the ledger's are [-161400 1614]")
	r.Try("audit", "--repair")
	r.Audit()
	damage("agencies", bson.M{}, bson.M{"$set": bson.M{"credit": 161399}}, "overdraws")
	damage("receiptbook", bson.M{"first": 2}, bson.M{"$set": bson.M{"lines.0.amount": 1}}, "the receipts have 107601, but the ledger has 161400")
	damage("receiptbook", bson.M{"first": 2}, bson.M{"$set": bson.M{"lines": bson.A{}}}, "number 3 follows number 1")
}
