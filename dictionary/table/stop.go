package table

import (
	"errors"
	"strconv"
	"strings"

	"railpool/dictionary"
)

// The columns that a folder and a timetable sheet share, with their usual headings.
var (
	Train = Column{Name: "train", Aliases: "train_no train_number train_code 车次 车次号 列车 列车车次 列车号 全车次 車次 " +
		"| train_num train_nr train_nbr service_no service_number trip_no trip_number trip_short_name 车次编号 车次名称 班次 班次号 列車 列車番号 " +
		"zug zugnummer zug_nr numéro_de_train n°_train | train_id | service | train_name | trip trip_id"}
	Station = Column{Name: "station", Aliases: "station_name stop stop_name 站名 车站 车站名 车站名称 站点 站点名称 " +
		"停靠站 停靠车站 经停站 途经站 途经车站 車站 | stations stops stn stn_name calling_at calling_point halt 站 車站名稱 駅 駅名 " +
		"bahnhof haltestelle gare | location | station_code stn_code stop_code stop_id"}
	Arrive = Column{Name: "arrive", Aliases: "arrives arrival arrival_time arrive_time arr arr_time " +
		"到站时间 到达时间 到达时刻 到站时刻 到点 到时 到达 到站 到 | arrivals arriving arrives_at scheduled_arrival sched_arr sch_arr " +
		"time_of_arrival time_in 抵达 抵达时间 进站时间 到達 到達時間 到站時間 抵達時間 着 到着 ankunft arrivée | sta eta"}
	Depart = Column{Name: "depart", Aliases: "departs departure departure_time depart_time dep dep_time leaves " +
		"发车时间 出发时间 开车时间 离站时间 发车时刻 出发时刻 开车时刻 开点 发点 发时 发车 出发 开车 开 发 | start_time " +
		"| departures departing departs_at scheduled_departure sched_dep sch_dep time_of_departure time_out leave dept " +
		"离站 离开时间 离站时刻 出站时间 出發 出發時間 發車時間 開車時間 離站時間 発 出発 abfahrt départ | std etd"}
	Sequence = Column{Name: "sequence", Aliases: "seq stop_sequence stop_no stop_number stop_order station_no 站序 站次 " +
		"| seq_no sequence_no sequence_number stop_seq station_sequence station_order 停站顺序 车站序号"}
	Day = Column{Name: "day", Aliases: "day_offset arrival_day 天数 日序 到达日 运行天数 第几天 跨天 " +
		"| arr_day arrive_day day_no day_number day_count journey_day day_of_journey 到站日 | departure_day depart_day dep_day 出发日 发车日"}
	Km = Column{Name: "km", Aliases: "distance distance_km kilometres kilometers mileage 里程 公里 公里数 累计里程 距离 运行里程 " +
		"| kms dist dist_km distance_in_km cumulative_distance cumulative_km 里程数 营业里程"}
	Number = Column{Name: "number", Aliases: "station_train_code 站车次 当前车次"}
	Board  = Column{Name: "board", Aliases: "boarding 上车"}
	Alight = Column{Name: "alight", Aliases: "alighting 下车"}
	Mode   = Column{Name: "mode", Aliases: "transport_mode 交通方式"}
	// A train's name counts as its route if another column has its number.
	Route = Column{Name: "route", Aliases: "route_name | line line_name 线路 线路名称 | train_name"}

	FirstDate = Column{Name: "first_date", Aliases: "start_date valid_from from_date 开始日期 起始日期 生效日期"}
	LastDate  = Column{Name: "last_date", Aliases: "end_date valid_to valid_until to_date 结束日期 截止日期 终止日期"}
	Weekdays  = Column{Name: "weekdays", Aliases: "days_of_week 星期 开行规律 开行周期 班期"}
)

// Stop reads the row as one stop of a train.
func (r *Row) Stop() dictionary.StopDraft {
	stop := dictionary.StopDraft{
		At: r.At, Station: r.Need(Station.Name), Number: r.Text(Number.Name), Route: r.Label(Route.Name),
		Arrive: r.Time(Arrive.Name), Depart: r.Time(Depart.Name), Km: r.Km(Km.Name),
		Day:      Parse(r, Day.Name, dictionary.Unset, parseDay),
		Sequence: int32(r.Int(Sequence.Name, dictionary.Unset)),
		NoBoard:  !r.Bool(Board.Name, true), NoAlight: !r.Bool(Alight.Name, true),
	}
	stop.Faulty = r.Faulty
	return stop
}

// Mode reads the row's kind of vehicle, which may be blank.
func (r *Row) Mode() dictionary.Mode { return Parse(r, Mode.Name, "", dictionary.ParseMode) }

// Calendar reads the row's first date, last date and weekdays.
func (r *Row) Calendar() dictionary.Calendar {
	return dictionary.Calendar{First: r.Date(FirstDate.Name), Last: r.Date(LastDate.Name), Weekdays: r.Weekdays(Weekdays.Name)}
}

// parseDay reads an offset in days: 1, +1, 次日, or the ordinal 第2天 or 第二日.
func parseDay(text string) (int32, error) {
	text = strings.TrimSuffix(strings.TrimSuffix(text, "到达"), ".0")
	switch text {
	case "当天", "当日", "same day":
		return 0, nil
	case "次日", "翌日", "next day":
		return 1, nil
	}
	text, ordinal := strings.CutPrefix(strings.TrimRight(text, "天日"), "第")
	day, err := strconv.ParseUint(strings.TrimPrefix(text, "+"), 10, 16)
	for i, numeral := range []rune("一二三四五六七八九") {
		if ordinal && text == string(numeral) {
			day, err = uint64(i+1), nil
		}
	}
	if err != nil || ordinal && day == 0 {
		return 0, errors.New("is not a number of days such as 0 or 1")
	}
	if ordinal {
		day--
	}
	return int32(day), nil
}
