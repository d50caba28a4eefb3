package source_test

import (
	"archive/zip"
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	dt "railpool/dictionary/dictionarytest"
	"railpool/dictionary/source"
)

const sheet = "train,station,arrive,depart,km\nG1,A,,8:00,0\n,B,9:00,,100\nK1,A,,8:00,\n,B,12:00,,\n"

func TestAZippedFolderReadsAsTheFolder(t *testing.T) {
	wrapped := dt.Files{"__MACOSX/spring/._trains.csv": "\x00", "README.txt": "hello"}
	for name, content := range dt.Railway {
		wrapped["spring/"+name] = content
	}
	d, report, err := source.ReadBytes("upload", wrapped.Zip(t), source.Options{Zone: dt.Zone})
	require.NoError(t, err)
	require.Equal(t, dictionary.Folder, report.Format)
	dt.RequireSame(t, dt.Railway.Read(t), d)
}

func TestDefaultsMakeASheetSellable(t *testing.T) {
	d, report, err := source.ReadBytes("a.csv", []byte(sheet), source.Options{Zone: dt.Zone, Defaults: true})
	require.NoError(t, err)
	require.True(t, report.Sellable)
	require.Empty(t, report.Needs)
	byDistance, _ := d.Trains[0].Price(0, 1, 0, 0)
	flat, _ := d.Trains[1].Price(0, 1, 0, 0)
	require.EqualValues(t, 3500, byDistance)
	require.EqualValues(t, 5000, flat)
	dt.RequireRoundTrip(t, d)
}

func TestAFolderCompletesASheet(t *testing.T) {
	with := dt.Files{
		"settings.csv":   "currency\nEUR\n",
		"trains.csv":     "train,consist,tariff\n*,night,\nG*,emu,fast\n",
		"consists.csv":   dt.Railway["consists.csv"],
		"tariffs.csv":    dt.Railway["tariffs.csv"],
		"fares.csv":      "train,from,to,class,price\nK1,A,B,*,€9.99\n",
		"stations.csv":   "station,code\nA,AAA\n",
		"exceptions.csv": "train,date,runs\nK1,2027-03-20,no\n",
	}
	d, report, err := source.ReadBytes("a.csv", []byte(sheet), source.Options{Zone: dt.Zone, With: with.FS()})
	require.NoError(t, err)
	require.Empty(t, report.Needs)
	g1, k1 := d.Trains[0], d.Trains[1]
	require.Equal(t, []string{"emu", "night", "EUR", "A"}, []string{g1.Consist.Name, k1.Consist.Name, d.Currency, d.Station("aaa").Name})
	price, _ := k1.Price(0, 1, 2, 1)
	require.EqualValues(t, 999, price)
	require.False(t, k1.RunsOn(dt.Date(t, "2027-03-20")))
}

// claimingZip is a zip of one file whose header claims a size that its data need not have.
func claimingZip(t *testing.T, name string, size uint64) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	file, err := archive.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: size, CompressedSize64: uint64(len(sheet))})
	require.NoError(t, err)
	_, err = file.Write([]byte(sheet))
	require.NoError(t, err)
	require.NoError(t, archive.Close())
	return data.Bytes()
}

func TestBadFilesAreRefusedWithTheirCause(t *testing.T) {
	for want, data := range map[string][]byte{
		"limit is 256 MiB":        claimingZip(t, "a.csv", 1<<40),
		"not a valid zip":         claimingZip(t, "a.csv", 10),
		"unzip size exceeds":      claimingZip(t, "xl/workbook.xml", 1<<40),
		"limit is 1 MiB":          []byte(sheet + strings.Repeat(",", 2<<20)),
		"zip is damaged":          dt.Railway.Zip(t)[:200],
		"save it as .xlsx":        []byte("\xd0\xcf\x11\xe0...."),
		"no timetable here":       dt.Files{"a.pdf": ""}.Zip(t),
		"no header has":           nil,
		"stops.csv: the file is ": dt.Files{"trains.csv": dt.Railway["trains.csv"]}.Zip(t),
		"damaged":                 brokenWorkbook.Zip(t),
	} {
		_, _, err := source.ReadBytes("upload", data, source.Options{Zone: dt.Zone})
		require.ErrorAs(t, err, new(*dictionary.Problems), want)
		require.ErrorContains(t, err, want)
	}
	_, _, err := source.ReadBytes("a.csv", []byte(sheet), source.Options{Zone: dt.Zone, Encoding: "klingon"})
	require.ErrorContains(t, err, "not an encoding")
}

var brokenWorkbook = dt.Files{"xl/workbook.xml": "<workbook><sheets"}
