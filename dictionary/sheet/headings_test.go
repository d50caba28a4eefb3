package sheet_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	dt "railpool/dictionary/dictionarytest"
	"railpool/dictionary/source"
)

func mapped(content string, columns ...string) (*dictionary.Dictionary, dictionary.Report, error) {
	return source.ReadBytes("sheet.csv", []byte(content), source.Options{Zone: dt.Zone, Columns: columns})
}

const rows = "\n12.0,\"Night\nMail\",1,AL,Alder,00:00:00,10:25:00,0\n12,Night Mail,2,BI,Birch,11:06:00,00:00:00,32\n"

func TestTheLikelierHeadingHasAColumn(t *testing.T) {
	for _, header := range []string{
		"Train No,Train Name,SEQ,Station Code,Station Name,Arrival time,Departure Time,Distance",
		"Train Nr.,train Name,S.No,Stn Code,Stn Name,Scheduled Arrival,Sch. Dep.,Kms",
		"Zugnummer,Line,Seq No,Stop ID,Bahnhof,Ankunft,Abfahrt,km",
	} {
		d, report, err := mapped(header + rows)
		require.NoError(t, err, header)
		train := d.Trains[0]
		require.Equal(t, []any{"12", "Night Mail", "Birch", 32.0}, []any{train.Name, train.Route(0), train.Calls[1].Station, train.Calls[1].Km})
		require.Len(t, report.Notes, 1, "the station's code is ignored")
	}
	d := sheet("Train Name,Station,Arr,Dep\nMail,A,,8:00\n,B,9:00,\n").Read(t)
	require.Equal(t, []string{"Mail", ""}, []string{d.Trains[0].Name, d.Trains[0].Route(0)})
}

func TestHeadingsThatCompeteAreNamedAndCanBeMapped(t *testing.T) {
	const content = "Train No.,TRAIN number,n,Time,Ort,Time,Time,km" + rows
	_, _, err := mapped(content, "ort=站名", "#6=arrive", "#7=depart")
	var problems *dictionary.Problems
	require.ErrorAs(t, err, &problems)
	require.Contains(t, problems.List[0].Cause, `the headings "Train No." (#1) and "TRAIN number" (#2) both name the column train`)
	require.Equal(t, dictionary.ColumnsOption, problems.List[0].Option)
	require.Equal(t, "Ort", problems.List[0].Headings[4])

	for _, cure := range []string{"train number=route", "TRAIN number=ignore", "Train No=train"} {
		d, _, err := mapped(content, "ort=站名", "#6=arrive", "#7=depart", cure)
		require.NoError(t, err, cure)
		require.Equal(t, []string{"12", "Birch"}, []string{d.Trains[0].Name, d.Trains[0].Calls[1].Station})
	}
	for entry, want := range map[string]string{
		"Ort": "is not a heading and its column", "Ort=town": `there is no column "town"`, "Oort=station": `no heading "Oort"`,
		"Time=arrive/depart": "only a heading of fares",
	} {
		_, _, err := mapped(content, entry)
		require.ErrorContains(t, err, want)
	}
	_, _, err = source.ReadFS(dt.Railway.FS(), source.Options{Zone: dt.Zone, Columns: []string{"a=km"}})
	require.ErrorContains(t, err, "only a sheet's headings")
}

func TestOneHeadingMayPriceSeveralClasses(t *testing.T) {
	for _, c := range [][4]string{
		{"硬卧/二等座", "100", "hard_sleeper=100.00 second=100.00"},
		{"票价（硬卧、二等座）", "100", "hard_sleeper=100.00 second=100.00"},
		{"硬卧／二等座(元)", "180/100", "hard_sleeper=180.00 second=100.00"},
		{"硬卧/二等座", "-/100", "second=100.00"},
		{"硬卧/二等座,二等座", "180,100", "hard_sleeper=180.00 second=100.00"},
		{"硬卧上/中/下", "1/2/3", "hard_sleeperlower=3.00 hard_sleepermiddle=2.00 hard_sleeperupper=1.00"},
		{"First/Second class", "9/5", "first=9.00 second=5.00"},
		{"Fare (first class)", "9", "first=9.00"},
		{"二等座/Second class", "5", "second=5.00"},
		{"票价/元", "5", "*=5.00"},
		{"软卧/动卧", "7", "soft_sleeper=7.00", `"动卧" is ignored`},
		{`"Fare, child"`, "7", "", `"Fare, child" is ignored`},
	} {
		d, report, err := mapped("车次,站名,到达,出发," + c[0] + "\nG1,A,,8:00\n,B,9:00,," + c[1] + "\n")
		require.NoError(t, err, c[0])
		var fares []string
		for _, table := range d.Trains[0].Fares {
			fares = append(fares, table.Class+table.Level+"="+table.Between(0, 1).Format("CNY"))
		}
		require.Equal(t, c[2], strings.Join(fares, " "), c[0])
		require.Equal(t, c[3] != "", strings.Contains(report.String(), "is ignored"), c[0])
		require.Contains(t, report.String(), c[3])
	}
}

func TestTheDayMayBeThatOfTheArrivalOrOfTheDeparture(t *testing.T) {
	days := func(a, b, c, d string) *dictionary.Dictionary {
		return sheet("train,station,arrive,depart,day\nK1,A,,22:00," + a + "\n,B,23:58,0:03," + b +
			"\n,C,23:50,0:10," + c + "\n,D,6:00,," + d + "\n").Read(t)
	}
	want := days("0", "0", "1", "2")
	require.EqualValues(t, 54*3600, want.Trains[0].Calls[3].Arrive)
	dt.RequireSame(t, want, days("0", "1", "2", "2"))
	dt.RequireSame(t, want, days("1", "2", "3", "3"))
	dt.RequireSame(t, want, days("0", "1", "", ""))

	slow := sheet("train,station,arrive,depart,day\nK1,A,,22:00,0\n,B,23:58,0:03,1\n,C,6:00,,2\n").Read(t)
	require.EqualValues(t, 47*3600+58*60, slow.Trains[0].Calls[1].Arrive, "where both readings have a long leg, the day is the arrival's")
}

func TestStationsThatLookAlikeAreNoted(t *testing.T) {
	for pair, noted := range map[[2]string]bool{
		{"Alder", "Alder."}: true, {"St Elm", "St. Elm"}: true, {"Zurich", "Zürich"}: true, {"武汉", "武汉站"}: true,
		{"宜春", "伊春"}: false, {"Alder", "Alder East"}: false,
	} {
		_, report, err := mapped("train,station,arrive,depart\n1," + pair[0] + ",,8:00\n,B,9:00,\n2," + pair[1] + ",,8:00\n,B,9:00,\n")
		require.NoError(t, err)
		require.Equal(t, noted, strings.Contains(report.String(), `"`+pair[0]+`" and "`+pair[1]+`" are two stations`), pair)
	}
}
