// Package dictionarytest reads timetables written inline in tests.
package dictionarytest

import (
	"archive/zip"
	"bytes"
	"maps"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	"railpool/dictionary/folder"
	"railpool/dictionary/source"
)

// Zone is the default zone of the tests.
var Zone, _ = time.LoadLocation("Asia/Shanghai")

// Files is a folder: each file's content by its name.
type Files map[string]string

// With returns a copy with one file added or replaced.
func (f Files) With(name, content string) Files {
	changed := maps.Clone(f)
	changed[name] = content
	return changed
}

// FS returns the files as a file system.
func (f Files) FS() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, content := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return fsys
}

// Zip returns the files zipped.
func (f Files) Zip(t testing.TB) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	require.NoError(t, archive.AddFS(f.FS()))
	require.NoError(t, archive.Close())
	return data.Bytes()
}

// Read returns the dictionary that the files make.
func (f Files) Read(t testing.TB) *dictionary.Dictionary {
	t.Helper()
	d, _ := f.Report(t)
	return d
}

// Report is Read with what the reading reports.
func (f Files) Report(t testing.TB) (*dictionary.Dictionary, dictionary.Report) {
	t.Helper()
	d, report, err := source.ReadFS(f.FS(), source.Options{Zone: Zone})
	require.NoError(t, err)
	return d, report
}

// Problems returns why the files are refused, each as "file:line: cause".
func (f Files) Problems(t testing.TB) []string {
	t.Helper()
	_, _, err := source.ReadFS(f.FS(), source.Options{Zone: Zone})
	var problems *dictionary.Problems
	require.ErrorAs(t, err, &problems)
	var lines []string
	for _, problem := range problems.List {
		lines = append(lines, problem.String())
	}
	return lines
}

// Date parses an ISO date.
func Date(t testing.TB, text string) dictionary.Date {
	t.Helper()
	date, err := dictionary.ParseDate(text)
	require.NoError(t, err)
	return date
}

// RequireSame fails unless two dictionaries sell the same.
func RequireSame(t testing.TB, want, got *dictionary.Dictionary) {
	t.Helper()
	require.Equal(t, "no changes", dictionary.Diff(want, got).String())
	require.Equal(t, want.Counts(), got.Counts())
	require.Equal(t, want.OwnZone, got.OwnZone)
	for i, s := range want.Stations {
		require.Equal(t, s.Initials, got.Stations[i].Initials, s.Name)
	}
}

// RequireRoundTrip fails unless a dictionary's export reads back as the same dictionary.
func RequireRoundTrip(t testing.TB, d *dictionary.Dictionary) {
	t.Helper()
	var data bytes.Buffer
	require.NoError(t, folder.ExportZip(d, &data))
	again, _, err := source.ReadBytes("export.zip", data.Bytes(), source.Options{Zone: Zone})
	require.NoError(t, err)
	RequireSame(t, d, again)
	if d.Sellable() == nil {
		require.Equal(t, Digest(t, d), Digest(t, again))
	}
}

// Digest returns a dictionary's digest.
func Digest(t testing.TB, d *dictionary.Dictionary) string {
	t.Helper()
	digest, err := d.Digest()
	require.NoError(t, err)
	return digest
}

// RequireRefusalOrRoundTrip is what must hold for any files at all.
func RequireRefusalOrRoundTrip(t testing.TB, files Files) {
	t.Helper()
	d, _, err := source.ReadFS(files.FS(), source.Options{Zone: Zone, Defaults: true})
	if err != nil {
		require.ErrorAs(t, err, new(*dictionary.Problems))
		return
	}
	RequireRoundTrip(t, d)
}

// Railway is a small folder that uses every file and column but those that Detailed adds.
var Railway = Files{
	"trains.csv": `train,variant,consist,tariff,first_date,last_date,weekdays,timezone
G1,work,emu,fast,2027-03-01,2027-12-31,mon-fri,
G1,rest,emu,fast,,,sat sun,
K9/K12,,night,slow,,,,
R1,,emu,,,,,
N1,,emu,fast,,,,America/New_York
`,
	"stops.csv": `train,variant,station,arrive,depart,km,number,board,alight
G1,work,武汉,,08:00,0,,,
G1,work,长沙南,09:30,09:35,362,G4,,
G1,work,深圳北,12:45,,1171,,,
G1,rest,武汉,,10:00,0,,,
G1,rest,深圳北,14:00,,1171,,,
K9,,重庆北,,22:00,0,,,
K9,,长沙南,23:58,00:47,150,,no,
K9,,武汉,08:09,08:15,700.5,,,no
K9,,深圳北,06:00,,2000,,,
R1,,济南,,06:00,,,,
R1,,St. Louis,07:00,07:05,,,,
R1,,济南,08:00,08:05,,,,
R1,,$x,09:00,09:05,,,,
R1,,济南,10:00,,,,,
N1,,New York,,00:30,0,,,
N1,,Chicago,19:00,,1500,,,
`,
	"consists.csv": `consist,car,class,places,layout
emu,2,second,12,ABC-DF
emu,1,first,6,AC-DF
emu,1,second,5,ABC-DF
night,1,hard_seat,118,
night,1,standing,3,
night,9,sleeper,6,lower/middle/upper
`,
	"tariffs.csv": `tariff,class,level,base,per_km
fast,second,,0,0.46
fast,first,,0,0.74
fast,business,,0,1.45
slow,*,,0,0.001
slow,sleeper,,46,0.18
slow,sleeper,lower,54,0.185
`,
	"fares.csv": `train,from,to,class,level,price
G1,武汉,深圳北,second,,538.00
R1,济南,$x,second,,12.50
K9,重庆北,深圳北,sleeper,upper,399
`,
	"stations.csv": `station,code,city,pinyin,sale_time,transfer_minutes,timezone
武汉,WUH,武汉,wuhan,08:15,20,
汉口,HKN,武汉,,,,
六安,UAH,,luan,,,
Chicago,CHI,,,,,America/Chicago
=cmd(),,@home,,,,
`,
	"exceptions.csv": `train,variant,date,runs
G1,work,2027-04-05,no
G1,rest,2027-04-05,yes
`,
}

// Detailed is Railway with modes, routes, other names, coordinates, an agency and rules for transfers.
var Detailed = Railway.
	With("trains.csv", strings.NewReplacer("timezone\n", "timezone,mode,route\n", "R1,,emu,,,,,", "R1,,emu,,,,,,coach,Ring").
		Replace(Railway["trains.csv"])).
	With("stops.csv", strings.NewReplacer("alight\n", "alight,route,groups\n", "362,G4,,", "362,G4,,,京广,fast east").
		Replace(Railway["stops.csv"])).
	With("stations.csv", strings.NewReplacer("timezone\n", "timezone,lat,lon\n", "America/Chicago", "America/Chicago,41.8786,-87.64").
		Replace(Railway["stations.csv"])).
	With("settings.csv", "agency,language\n\"Rail, Road & Co\",zh\n").
	With("names.csv", "station,name,language\n武汉,Wuhan Central,en\n武汉,江城,\n").
	With("transfers.csv", `from,to,from_train,to_train,kind,minutes,seconds
长沙南,长沙南,k9,fast,,1,30
长沙南,长沙南,,,forbidden,,
济南,武汉,R1,G1,stay aboard,,
武汉,汉口,,,,,
`)
