package railway

import (
	"fmt"
	"strings"
	"time"

	"railpool/dictionary/dictionarytest"
)

// D is the day of travel, and NextDay the day after.
const (
	D       = "2027-03-20"
	NextDay = "2027-03-21"
)

// Departure is when G1011 leaves 武汉 on D.
var Departure = At("03-20 08:00")

// Stations are those of G1011, G1013 and G1015, in running order.
var Stations = []string{"武汉", "咸宁北", "岳阳东", "长沙南", "株洲西", "郴州西", "广州南", "虎门", "深圳北"}

// G1011's calls: minutes after 08:00, and the second-class fare from 武汉 in yuan.
var calls = []struct{ arrive, depart, fare int }{
	{0, 0, 0}, {24, 26, 40}, {55, 57, 100}, {90, 95, 165}, {110, 112, 190}, {165, 167, 315}, {240, 245, 465}, {262, 264, 500}, {285, 285, 538},
}

// Seats returns a consist of one car, 02, with n second-class seats in rows of ABC-DF.
func Seats(n int) string { return fmt.Sprintf("2,second,%d,ABC-DF", n) }

// Line returns four trains that start on D and on NextDay, each with a consist given as
// lines of "car,class,places,layout".
//
// G1011 leaves 武汉 at 08:00, 长沙南 at 09:35 and reaches 深圳北 at 12:45; second class is ¥165 + ¥373 = ¥538.
// G1013 runs 2 h later, for ¥600 through, and G1015 4 h later, for ¥465. K9001 leaves A at 22:00 and
// B at 00:47, calls at C from 08:09 to 08:15, and reaches E at 06:00 the day after, for ¥50, ¥150 and ¥300.
// Class first costs twice as much, and sleeper ¥100 more, or ¥120 for a lower berth. 武汉 (WHN) opens at 08:15.
func Line(consist ...string) dictionarytest.Files { return LineOn(D, NextDay, consist...) }

// LineOn is Line with runs that start on each day from first to last.
func LineOn(first, last string, consist ...string) dictionarytest.Files {
	var trains, stops strings.Builder
	for later, train := range []string{"G1011", "G1013", "G1015"} {
		fmt.Fprintf(&trains, "%s,set,line,%s,%s\n", train, first, last)
		clock := func(minutes int) string {
			return Departure.Add(time.Duration(minutes+120*later) * time.Minute).Format("15:04")
		}
		// At ¥1 a kilometre, a call's distance is its fare.
		for i, call := range calls {
			fmt.Fprintf(&stops, "%s,%s,%s,%s,%d\n", train, Stations[i], clock(call.arrive), clock(call.depart), call.fare)
		}
	}
	fmt.Fprintf(&trains, "K9001,set,line,%s,%s\n", first, last)
	stops.WriteString("K9001,A,,22:00,0\nK9001,B,00:45,00:47,50\nK9001,C,08:09,08:15,150\nK9001,E,06:00,,300\n")
	files := dictionarytest.Files{
		"trains.csv":   "train,consist,tariff,first_date,last_date\n" + trains.String(),
		"stops.csv":    "train,station,arrive,depart,km\n" + stops.String(),
		"consists.csv": "consist,car,class,places,layout\nset," + strings.Join(consist, "\nset,") + "\n",
		"tariffs.csv":  "tariff,class,level,base,per_km\nline,*,,0,1\nline,first,,0,2\nline,sleeper,,100,1\nline,sleeper,lower,120,1\n",
		"stations.csv": "station,code,city,sale_time,transfer_minutes\n武汉,WHN,武汉,08:15,\n长沙南,CWQ,长沙,,15\n深圳北,IOQ,深圳,,\n",
	}
	if strings.Contains(files["consists.csv"], ",second,") {
		files["fares.csv"] = "train,from,to,class,price\nG1013,武汉,深圳北,second,600\nG1015,武汉,深圳北,second,465\n"
	}
	return files
}
