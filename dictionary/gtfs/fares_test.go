package gtfs_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	dt "railpool/dictionary/dictionarytest"
	"railpool/internal/rail/money"
)

const attributes = "fare_id,price,currency_type,transfers,transfer_duration\n"

var local = line("r,all,t1,1: A 8:00, B 8:20, C 8:55")

// requireFares compares the prices of train 1 on a date: A–B, A–C, B–C and so on. It returns the notes.
func requireFares(t *testing.T, files dt.Files, date string, want ...money.Amount) string {
	t.Helper()
	d, notes := checked(t, files)
	require.Equal(t, want, prices(d.Train("1", dt.Date(t, date))))
	return notes
}

func TestATicketMustLastTheRide(t *testing.T) {
	requireFares(t, local.With("fare_attributes.txt", attributes+"short,3,EUR,0,1200\nlong,7,EUR,0,\n"), friday, 300, 700, 700)
	notes := requireFares(t, local.With("fare_attributes.txt", attributes+"short,3,EUR,0,1200\n"), friday, 300, 0, 0)
	require.Contains(t, notes, "no fare fits some rides, such as Alder to Cedar")
	notes = requireFares(t, local.With("fare_attributes.txt", attributes+"short,3,EUR,1,1200\n"), friday, 300, 300, 300)
	require.Contains(t, notes, "fares that allow transfers are charged again")
}

func TestTheFareIsThatOfATicketWhichAnyoneCanBuy(t *testing.T) {
	files := local.With("fare_media.txt", "fare_media_id,fare_media_type\npaper,1\ncard,2\napp,4\n").
		With("rider_categories.txt", "rider_category_id,is_default_fare_category\nadult,1\nchild,0\n").
		With("fare_products.txt", "fare_product_id,amount,currency,fare_media_id,rider_category_id\n"+
			"one,2,EUR,card\none,5,EUR,paper,adult\none,1,EUR,paper,child\ntap,3,EUR,app\nkid,1,EUR,,child\n").
		With("fare_attributes.txt", attributes+"old,9,USD,0,\n")
	rules := func(rows string) dt.Files {
		return files.With("fare_leg_rules.txt", "fare_product_id,rule_priority\n"+rows)
	}
	notes := requireFares(t, rules("one,0\ntap,1\nkid,2\n"), friday, 500, 500, 500)
	require.Contains(t, notes, "the older fare_attributes.txt and fare_rules.txt are ignored")
	require.Contains(t, requireFares(t, rules("tap,0\n"), friday, 300, 300, 300), "only for a card or an app")
	requireFares(t, rules(""), friday, 900, 900, 900)
}

func TestFaresFollowTheirTimeframes(t *testing.T) {
	timed := func(files dt.Files, rules string) dt.Files {
		return files.With("timeframes.txt", "timeframe_group_id,start_time,end_time,service_id\npeak,7:00:00,8:20:00,week\nrest,,,end\n").
			With("fare_products.txt", "fare_product_id,amount,currency\nhigh,6,EUR\nlow,4,EUR\n").
			With("fare_leg_rules.txt", "fare_product_id,from_timeframe_group_id,to_timeframe_group_id\n"+rules)
	}
	requireFares(t, timed(local, "high,peak\nlow\n"), friday, 600, 600, 400)
	requireFares(t, timed(local, "high,peak\nlow\n"), saturday, 400, 400, 400)

	night := timed(line("r,all,t1,1: A 23:00, B 23:50, C 24:30"), "low,,rest\nhigh\n")
	requireFares(t, night, friday, 600, 400, 400)
	requireFares(t, night, "2027-03-21", 400, 600, 600)

	// London is an hour behind the feed's Berlin. São Paulo is four hours behind in winter and five in summer.
	abroad := func(zone, trip string) dt.Files {
		return timed(line(trip), "high,peak\nlow\n").With("stops.txt", "stop_id,stop_name,stop_timezone\nA,Alder,"+zone+"\nB,Birch\n")
	}
	requireFares(t, abroad("Europe/London", "r,all,t1,1: A 9:00, B 10:00"), friday, 600)
	requireFares(t, abroad("America/Sao_Paulo", "r,all,t1,1: A 11:30, B 13:00"), friday, 600)
	requireFares(t, abroad("America/Sao_Paulo", "r,all,t1,1: A 11:30, B 13:00"), "2027-07-02", 400)

	d, _ := checked(t, timed(line("r,all,t1,1: A 12:00, B 13:00"), "high,peak\nlow\n"))
	require.Len(t, d.Trains, 1, "a train whose fares never change needs no variants")
}

func TestAThroughRideCostsOneFareOrElseTheSum(t *testing.T) {
	files := line("r,all,t1,1,,b: A 8:00, B 8:20", "s,all,t2,2,,b: B 8:25, C 8:55").
		With("fare_attributes.txt", attributes+"valley,3,EUR,0\ncoast,4,EUR,0\nboth,6,EUR,0\n")
	const rules = "fare_id,route_id\nvalley,r\ncoast,s\nboth,r\n"
	requireFares(t, files.With("fare_rules.txt", rules), friday, 300, 700, 400)
	requireFares(t, files.With("fare_rules.txt", rules+"both,s\n"), friday, 300, 600, 400)
}
