package dictionary_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	dt "railpool/dictionary/dictionarytest"
)

func TestDiffSaysWhatChanged(t *testing.T) {
	edits := strings.NewReplacer("N1,", "N2,", "09:30,09:35", "09:30,09:40", "538.00", "540", "08:15,20", "09:00,20",
		"G1,rest,2027-04-05,yes\n", "", "standing,3", "standing,4", "R1,,St. Louis,07:00,07:05", "R1,,泰安,07:00,07:05")
	next := dt.Files{}
	for name, content := range dt.Railway {
		next[name] = edits.Replace(content)
	}
	before := dt.Railway.Read(t)
	require.Equal(t, `trains: 1 added, 1 removed, 4 changed
  + N2
  - N1
  ~ G1 (rest): no longer runs on 2027-04-05; price 武汉–深圳北 second 538.00 → 540.00
  ~ G1 (work): times at 长沙南 09:30–09:35 → 09:30–09:40; price 武汉–深圳北 second 538.00 → 540.00
  ~ K9: consist night (127 places) → night (128 places)
  ~ R1: now calls at 泰安; no longer calls at St. Louis
stations: 1 added, 1 removed, 1 changed
  + 泰安
  - St. Louis
  ~ 武汉: sale time 08:15 → 09:00`, dictionary.Diff(before, next.Read(t)).String())
	require.True(t, dictionary.Diff(before, dt.Railway.Read(t)).Empty())
	require.Len(t, dictionary.Diff(nil, before).Trains.Added, 5)
}
