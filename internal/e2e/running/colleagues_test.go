package running

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	rw "railpool/internal/e2e/railway"
)

func TestARepeatedChangeToARunActsOnce(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{})
	first := r.Operator.Keyed("first")
	for range 2 {
		require.Equal(t, 15, rw.As[run](first.Post(g1011+"/cars", rw.JSON{"car": 9, "class": "second", "places": 5})).Places)
		r.Command("run", "add-car", rw.NextDay, "G1011", "--car", "9", "--class", "second", "--places", "5", "--idempotency-key", "first")
	}
	first.Post(g1011+"/cars", rw.JSON{"car": 10, "class": "second", "places": 5}).Refused(422, "idempotency_mismatch")

	stop := r.Operator.Keyed("stop")
	stop.Post(g1011+"/stop", nil).Is(200)
	r.Key("operator", "colleague").Post(g1011+"/resume", nil).Is(200)
	require.Equal(t, "selling", rw.As[run](stop.Post(g1011+"/stop", nil)).State, "a late repeat does not undo a colleague's change")
}

func TestAChangeMadeUnseenIsRefused(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{})
	seen := fmt.Sprint(rw.As[struct{ Revision int }](r.Operator.Get(g1011)).Revision)
	r.Window.Buy(rw.Through()) // a sale is no revision
	require.Equal(t, map[string]int{"ok": 1, "version_changed": 3}, rw.Tally(rw.Together(4, func(i int) *rw.Answer {
		return r.Operator.Post(g1011+"/retime?expected_revision="+seen, rw.JSON{"minutes": i + 1})
	})))
	require.Contains(t, r.Try("run", "cancel", rw.D, "G1011", "--expected-revision", seen).Stderr, "look at revision 1")
}

func TestQuotasOfColleaguesAreNotLost(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{})
	const path = "/v1/trains/G1011/quotas"
	quota := func(channel string) rw.JSON { return rw.JSON{"class": "second", "places": 1, "channel": channel} }
	list := rw.As[rw.JSON](r.Operator.Get(path))

	channels := []string{"web", "window", "phone", "web", "window", "phone"}
	require.Equal(t, map[string]int{"ok": 6}, rw.Tally(rw.Together(6, func(i int) *rw.Answer { return r.Operator.Keyed(channels[i]).Post(path, quota(channels[i])) })))
	r.Operator.Post(path, quota("web")).Refused(409, "conflict")
	require.NotZero(t, r.Try("run", "quota", "add", "G1011", "--class", "second", "--places", "1", "--channel", "web").Exit)

	list["quotas"] = []rw.JSON{quota("agency")}
	r.Operator.Put(path, list).Refused(409, "version_changed")
	list = rw.As[rw.JSON](r.Operator.Get(path))
	require.Len(t, list["quotas"], 3)
	list["quotas"] = []rw.JSON{quota("agency")}
	require.Len(t, rw.As[rw.JSON](r.Operator.Put(path, list))["quotas"], 1)
}

func TestAnImportDoesNotReplaceAColleaguesUnseen(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{})
	nodes, zips := []*rw.Node{r.Node, r.AddNode()}, [][]byte{rw.Line(rw.Seats(11)).Zip(t), rw.Line(rw.Seats(12)).Zip(t)}
	send := func(i int) *rw.Answer {
		return r.Operator.On(nodes[i]).Keyed(fmt.Sprint(i)).Post("/v1/dictionaries?expected_version=1", zips[i])
	}
	answers := rw.Together(2, send)
	require.Equal(t, map[string]int{"ok": 1, "version_changed": 1}, rw.Tally(answers))
	winner := slices.IndexFunc(answers, (*rw.Answer).OK)

	newest := upload(t, r, rw.Line(rw.Seats(13))).Version
	require.Equal(t, rw.As[imported](answers[winner]).Version, rw.As[imported](send(winner)).Version)
	r.Operator.Keyed(fmt.Sprint(winner)).Post("/v1/dictionaries", zips[1-winner]).Refused(422, "idempotency_mismatch")
	require.Contains(t, r.Try("dictionary", "import", r.Folder(line), "--expected-version", "1").Stderr, "check it again")
	require.Equal(t, []int{newest, 13}, []int{overviewOf(r).Dictionary, r.Left(rw.Through())})
}
