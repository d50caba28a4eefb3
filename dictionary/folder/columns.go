// Package folder reads and writes the native form of a dictionary: a folder of CSV files.
package folder

import "railpool/dictionary/table"

// The files of a folder.
const (
	Trains     = "trains.csv"
	Stops      = "stops.csv"
	consists   = "consists.csv"
	fares      = "fares.csv"
	tariffs    = "tariffs.csv"
	stations   = "stations.csv"
	exceptions = "exceptions.csv"
	settings   = "settings.csv"
	names      = "names.csv"
	transfers  = "transfers.csv"
)

var (
	train   = table.Train.Needed()
	variant = table.Column{Name: "variant"}
	class   = table.Column{Name: "class", Aliases: "席别 座别", Required: true}
	level   = table.Column{Name: "level", Aliases: "铺位"}
	zone    = table.Column{Name: "timezone", Aliases: "zone 时区"}
	groups  = table.Column{Name: "groups", Aliases: "group"}
)

// columns lists each file's columns in the order in which they are exported.
var columns = map[string][]table.Column{
	Trains: {train, variant, {Name: "consist", Aliases: "编组"}, {Name: "tariff", Aliases: "运价"},
		table.FirstDate, table.LastDate, table.Weekdays, zone, table.Mode, table.Route},
	Stops: {train, variant, table.Station.Needed(), table.Arrive.Needed(), table.Depart.Needed(), table.Day, table.Km,
		table.Number, table.Board, table.Alight, table.Sequence, table.Route, groups},
	consists: {{Name: "consist", Aliases: "编组", Required: true}, {Name: "car", Aliases: "车厢 车厢号", Required: true}, class,
		{Name: "places", Aliases: "seats 定员", Required: true}, {Name: "layout", Aliases: "布局"},
		{Name: "wheelchair", Aliases: "轮椅 轮椅席位"}, {Name: "companion", Aliases: "陪同 陪护 陪同席位"}},
	fares: {train, variant, {Name: "from", Aliases: "发站 出发站", Required: true},
		{Name: "to", Aliases: "到站 到达站", Required: true}, class, level, {Name: "price", Aliases: "fare 票价", Required: true}},
	tariffs: {{Name: "tariff", Aliases: "运价", Required: true}, class, level,
		{Name: "base", Required: true}, {Name: "per_km", Required: true}},
	stations: {table.Station.Needed(), {Name: "code", Aliases: "电报码"}, {Name: "city", Aliases: "城市"},
		{Name: "pinyin", Aliases: "拼音"}, {Name: "sale_time", Aliases: "起售时间"},
		{Name: "transfer_minutes", Aliases: "transfer 换乘时间"}, zone,
		{Name: "lat", Aliases: "latitude 纬度"}, {Name: "lon", Aliases: "longitude long lng 经度"}},
	exceptions: {train, variant, {Name: "date", Aliases: "日期", Required: true}, {Name: "runs", Aliases: "开行", Required: true}},
	settings:   {{Name: "currency", Aliases: "币种"}, {Name: "fare_step"}, zone, {Name: "agency"}, {Name: "language", Aliases: "lang 语言"}},
	names: {table.Station.Needed(), {Name: "name", Aliases: "other_name alias translation 别名 译名", Required: true},
		{Name: "language", Aliases: "lang 语言"}},
	transfers: {{Name: "from", Aliases: "from_station", Required: true}, {Name: "to", Aliases: "to_station", Required: true},
		{Name: "from_train", Aliases: "from_group"}, {Name: "to_train", Aliases: "to_group"},
		{Name: "kind", Aliases: "type"}, {Name: "minutes", Aliases: "transfer_minutes 换乘时间"}, {Name: "seconds"}},
}
