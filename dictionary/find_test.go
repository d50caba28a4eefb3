package dictionary_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	dt "railpool/dictionary/dictionarytest"
)

func manyStations(t *testing.T) *dictionary.Dictionary {
	stations := "station\n" + strings.ReplaceAll("Zürich Łódź Tromsø Gießen Diyarbakır Þórshöfn Huế Đà_Nẵng Gəncə Qoʻqon Münster Munster "+
		"Москва 吕梁 陆良 宜春 伊春 北京西 广州东站 Elm_Station", " ", "\n")
	return dt.Railway.With("stations.csv", strings.ReplaceAll(stations, "_", " ")).
		With("names.csv", "station,name,language\n广州东站,Canton East,en-GB\nZürich,Zurigo,it\n武汉,江城,\n").Read(t)
}

func TestAStationIsFoundHoweverItIsTyped(t *testing.T) {
	d := manyStations(t)
	for want, texts := range map[string]string{
		"Zürich": "Zurich,ZÜRICH,zuerich,Zu\u0308rich,zurigo", "Łódź": "lodz", "Tromsø": "Tromso,Tromsoe", "Gießen": "giessen",
		"Diyarbakır": "DIYARBAKIR", "Þórshöfn": "thorshofn", "Huế": "hue", "Đà Nẵng": "danang", "Gəncə": "gence", "Qoʻqon": "Qo'qon",
		"Münster": "münster,Muenster", "Munster": "munster", "Москва": "москва,Moskva", "Elm Station": "elm",
		"武汉":  "武汉站,武汉火车站,Wuhan Station,WU HAN,wuhan railway station,Wǔhàn,江城",
		"深圳北": "Shenzhen North,shenzhen north station,Shen Zhen Bei,深圳北站", "北京西": "Beijing West", "长沙南": "Changsha South",
		"广州东站": "广州东,Guangzhou East,canton east", "吕梁": "lvliang,Lüliang,Lyuliang", "陆良": "luliang",
	} {
		for text := range strings.SplitSeq(texts, ",") {
			require.NotNil(t, d.Station(text), text)
			require.Equal(t, want, d.Station(text).Name, text)
			require.Contains(t, d.FindStations(text, 2), d.Station(want), text)
		}
	}
	for _, text := range []string{"Zvrich", "Ji South", "站x"} {
		require.Empty(t, d.FindStations(text, 5), text)
	}
	for text, want := range map[string]string{"Shenzhen Nor": "深圳北", "Wuhan Sta": "武汉", "宜春": "宜春", "zuri": "Zürich"} {
		require.Equal(t, []*dictionary.Station{d.Station(want)}, d.FindStations(text, 5), text)
	}
	for _, text := range []string{"Yichun", "wuh", "", "."} {
		require.Nil(t, d.Station(text), "%q names no one station", text)
	}
	require.Len(t, d.Spelt("Yichun"), 2)
}

func TestLatinNames(t *testing.T) {
	names := manyStations(t).LatinNames()
	require.Subset(t, names, map[string]string{"武汉": "Wuhan", "深圳北": "Shenzhenbei", "广州东站": "Canton East", "Москва": "Moskva"})
	for _, latin := range []string{"Zürich", "Qoʻqon", "$x"} {
		require.NotContains(t, names, latin)
	}
}

func TestThePeriodAndItsWarning(t *testing.T) {
	today := dt.Date(t, "2027-03-10")
	for dates, want := range map[string]string{
		",,":                         "",
		"2027-03-01,2027-03-10,":     "runs from 2027-03-01 to 2027-03-10",
		"2027-03-02,2027-03-12,mon":  "runs from 2027-03-08 to 2027-03-08 expired",
		",2027-03-09,":               "runs until 2027-03-09 expired",
		"2027-03-24,,":               "runs from 2027-03-24",
		"2027-03-25,,":               "runs from 2027-03-25 not_in_window",
		"2027-03-01,2027-03-30,none": "expired",
	} {
		files := dt.Files{"sheet.csv": "train,station,arrive,depart,first_date,last_date,weekdays\n1,A,,8:00," + dates + "\n,B,9:00,\n"}
		d, report := files.Report(t)
		got := ""
		for line := range strings.Lines(report.String()) {
			if strings.HasPrefix(line, "runs ") {
				got = strings.TrimSpace(line)
			}
		}
		require.Equal(t, want, strings.TrimSpace(fmt.Sprint(got, " ", d.Warning(today, 15))), dates)
	}
}
