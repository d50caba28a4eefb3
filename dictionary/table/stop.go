package table

import (
	"errors"
	"strconv"
	"strings"

	"railpool/dictionary"
)

// The columns that a folder and a timetable sheet share, with their usual headings.
var (
	Train = Column{Name: "train", Aliases: "train_no train_number train_code train_name train_id service " +
		"车次 车次号 列车 列车车次 列车号 全车次 車次"}
	Station = Column{Name: "station", Aliases: "station_name stop stop_name 站名 车站 车站名 车站名称 站点 站点名称 " +
		"停靠站 停靠车站 经停站 途经站 途经车站 車站"}
	Arrive = Column{Name: "arrive", Aliases: "arrives arrival arrival_time arrive_time arr arr_time " +
		"到站时间 到达时间 到达时刻 到站时刻 到点 到时 到达 到站 到"}
	Depart = Column{Name: "depart", Aliases: "departs departure departure_time depart_time start_time dep dep_time leaves " +
		"发车时间 出发时间 开车时间 离站时间 发车时刻 出发时刻 开车时刻 开点 发点 发时 发车 出发 开车 开 发"}
	Sequence = Column{Name: "sequence", Aliases: "seq stop_sequence stop_no stop_number stop_order station_no 站序 站次"}
	Day      = Column{Name: "day", Aliases: "day_offset arrival_day 天数 日序 到达日 运行天数 第几天 跨天"}
	Km       = Column{Name: "km", Aliases: "distance distance_km kilometres kilometers mileage 里程 公里 公里数 累计里程 距离 运行里程"}
	Number   = Column{Name: "number", Aliases: "station_train_code 站车次 当前车次"}
	Board    = Column{Name: "board", Aliases: "boarding 上车"}
	Alight   = Column{Name: "alight", Aliases: "alighting 下车"}

	FirstDate = Column{Name: "first_date", Aliases: "start_date valid_from from_date 开始日期 起始日期 生效日期"}
	LastDate  = Column{Name: "last_date", Aliases: "end_date valid_to valid_until to_date 结束日期 截止日期 终止日期"}
	Weekdays  = Column{Name: "weekdays", Aliases: "days_of_week 星期 开行规律 开行周期 班期"}
)

// Stop reads the row as one stop of a train.
func (r *Row) Stop() dictionary.StopDraft {
	stop := dictionary.StopDraft{
		At: r.At, Station: r.Need(Station.Name), Number: r.Text(Number.Name),
		Arrive: r.Time(Arrive.Name), Depart: r.Time(Depart.Name), Km: r.Km(Km.Name),
		Day:      Parse(r, Day.Name, dictionary.Unset, parseDay),
		Sequence: int32(r.Int(Sequence.Name, dictionary.Unset)),
		NoBoard:  !r.Bool(Board.Name, true), NoAlight: !r.Bool(Alight.Name, true),
	}
	stop.Faulty = r.Faulty
	return stop
}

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
