package sheet_test

import (
	"archive/zip"
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/simplifiedchinese"

	"railpool/dictionary"
	dt "railpool/dictionary/dictionarytest"
	"railpool/dictionary/source"
)

const chinese = `2027年春运时刻表
车次,站序,站名,到站时间,发车时间,里程（公里）,开行日期,停留
C2901/4,1,武汉,----,22:00,0,2026/4/23,----
,2,长沙南,23:58,0:03,362,,5分
,3,深圳北,6:00,----,1171,,----
`

const english = `Train No.,Stop,Arrival,Departure,Distance (km),Day,Valid from,Valid to
C2901/C2904,武汉,9:40 PM,10:00 PM,0,1,2026-04-23,2026-04-23
C2901/C2904,长沙南,11:58 PM,12:03 AM,362,1,,
C2901/C2904,深圳北,6:00 AM,6:00 AM,"1,171",2,,
`

func sheet(content string) dt.Files { return dt.Files{"sheet.csv": content} }

func TestASheetSaysWhatItStillNeeds(t *testing.T) {
	d, report, err := source.ReadBytes("sheet.csv", []byte(chinese), source.Options{Zone: dt.Zone})
	require.NoError(t, err)
	require.Equal(t, dictionary.Counts{Trains: 1, Stations: 3, Stops: 3}, report.Counts)
	require.False(t, report.Sellable)
	require.Len(t, report.Needs, 2)
	train, date := d.Variants("C2904")[0], dt.Date(t, "2026-04-23")
	require.Equal(t, "C2901", train.Name)
	require.Equal(t, "2026-04-24T06:00:00+08:00", train.Arrives(date, 2).Format(time.RFC3339))
	require.True(t, train.RunsOn(date))
	require.False(t, train.RunsOn(date+1))
	dt.RequireSame(t, d, sheet(english).Read(t))
}

func TestGBKMustBeNamed(t *testing.T) {
	data, err := simplifiedchinese.GBK.NewEncoder().Bytes([]byte(chinese))
	require.NoError(t, err)
	_, _, err = source.ReadBytes("sheet.csv", data, source.Options{Zone: dt.Zone})
	require.ErrorContains(t, err, "name its encoding")
	d, _, err := source.ReadBytes("sheet.csv", data, source.Options{Zone: dt.Zone, Encoding: "GBK"})
	require.NoError(t, err)
	dt.RequireSame(t, sheet(chinese).Read(t), d)
}

func workbook(t *testing.T, date1904 bool) []byte {
	book := excelize.NewFile()
	require.NoError(t, book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &date1904}))
	require.NoError(t, book.SetSheetRow("Sheet1", "A1", &[]any{"车次", "始发站", "发车时间", "到达时间"}))
	_, err := book.NewSheet("时刻")
	require.NoError(t, err)
	for cell, row := range map[string][]any{
		"B2": {"时刻表"},
		"B4": {"车次 Train", "站名 Station", "到点", "开点", "里程", "开行日期"},
		"B5": {"C2901/C2904", "武汉", "----", 22.0 / 24, 0, time.Date(2026, 4, 23, 0, 0, 0, 0, time.UTC)},
		"B6": {nil, "长沙南", (23*60 + 58) / 1440.0, 3 / 1440.0, 362},
		"B8": {nil, "深圳北", 1.25, nil, 1171},
	} {
		require.NoError(t, book.SetSheetRow("时刻", cell, &row))
	}
	require.NoError(t, book.MergeCell("时刻", "B5", "B8"))
	data, err := book.WriteToBuffer()
	require.NoError(t, err)
	return data.Bytes()
}

func TestWorkbook(t *testing.T) {
	for _, date1904 := range []bool{false, true} {
		d, report, err := source.ReadBytes("book.xlsx", workbook(t, date1904), source.Options{Zone: dt.Zone})
		require.NoError(t, err)
		require.Equal(t, []string{"book.xlsx[Sheet1] is ignored: it has no column station"}, report.Notes)
		dt.RequireSame(t, sheet(chinese).Read(t), d)
	}
}

func TestASheetCutShortIsRefused(t *testing.T) {
	archive, err := source.Unzip(workbook(t, false))
	require.NoError(t, err)
	parts := dt.Files{}
	for _, file := range archive.(*zip.Reader).File {
		data, err := fs.ReadFile(archive, file.Name)
		require.NoError(t, err)
		parts[file.Name], _, _ = strings.Cut(string(data), `<row r="8"`)
	}
	_, _, err = source.ReadBytes("book.xlsx", parts.Zip(t), source.Options{Zone: dt.Zone})
	require.ErrorContains(t, err, "damaged")
}

func TestRunningDatesMakeVariants(t *testing.T) {
	for cell, want := range map[string]string{
		"2027-03-20~2027-03-22":         "20 21 22",
		"20270320-20270322":             "20 21 22",
		"2027-03-20 - 2027-03-21":       "20 21",
		"2027/3/19至2027/3/20、2027/3/23": "19 20 23",
		"2027-03-19 2027-03-23":         "19 23",
		"周六、日":                          "20 21",
	} {
		d := sheet("车次,站名,到达,出发,开行日期\nG1,A,,8:00," + cell + "\n,B,9:00,,\n,A,,10:00,2027-03-18\n,B,11:00,,\n").Read(t)
		require.Equal(t, "G1 (2)", d.Train("G1", dt.Date(t, "2027-03-18")).Label())
		var days []string
		for date := dt.Date(t, "2027-03-19"); date <= dt.Date(t, "2027-03-24"); date++ {
			if d.Train("G1", date) != nil {
				days = append(days, date.String()[8:])
			}
		}
		require.Equal(t, want, strings.Join(days, " "), cell)
	}
}

func TestANumberMayChangeOnTheWay(t *testing.T) {
	d := sheet("车次,站序,站名,到达,出发\nK1,1,A,,8:00\nK4,2,B,9:00,9:05\nK4,3,C,10:00,\nK2,2,A,12:00,\nK2,1,C,,11:00\n").Read(t)
	require.Len(t, d.Trains, 2)
	require.Equal(t, "K1", d.Variants("K4")[0].Name)
	require.Equal(t, "K4", d.Trains[0].Calls[1].Number)
	require.Equal(t, "C", d.Trains[1].Calls[0].Station)
}

const priced = "车次,站名,到达,出发,二等座\nG1,A,,8:00,\n,B,9:00,9:05,¥165.00\n,C,10:00,,¥538.00\n"

func TestFaresCountFromTheFirstStop(t *testing.T) {
	d, _, err := source.ReadBytes("sheet.csv", []byte(priced), source.Options{Zone: dt.Zone, Defaults: true})
	require.NoError(t, err)
	price, _ := d.Trains[0].Price(1, 2, 0, 0)
	require.EqualValues(t, 37300, price)
	require.Contains(t, sheet(strings.Replace(priced, "538", "38", 1)).Problems(t)[0], "sheet.csv:4: second_class must be the fare from")
}

func TestTwoTrainsAreNeverRunTogether(t *testing.T) {
	require.Equal(t, []string{"sheet.csv:4: the train ends at B and starts again at C"},
		sheet("train,station,arrive,depart\nG1,A,,8:00\n,B,9:00,\n,C,,10:00\n,D,11:00,\n").Problems(t))
}

func FuzzSheet(f *testing.F) {
	for _, content := range []string{chinese, english, priced} {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) { dt.RequireRefusalOrRoundTrip(t, sheet(content)) })
}
