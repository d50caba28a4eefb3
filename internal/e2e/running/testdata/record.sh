#!/usr/bin/env bash
# Has an older commit sell a little of everything, and saves its backup and its own answers for upgrade_test.go.
# Usage: ./record.sh FORMAT COMMIT. It needs curl and jq.
set -euo pipefail
out="$PWD/format$1" work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; wait; rm -rf "$work"' EXIT
git -C "$(git rev-parse --show-toplevel)" archive "$2" | tar -x -C "$work"
cd "$work" && go build -o old ./cmd/railpool && rm config.yaml && mkdir table

export RAILPOOL_CLOCK=2027-03-19T11:50:00+05:45 RAILPOOL_TIMEZONE=Asia/Kathmandu RAILPOOL_SALE_DAYS=3
export RAILPOOL_LISTEN=127.0.0.1:18473 RAILPOOL_PAYMENT_SANDBOX_ENABLED=true
timetable() { # the last station's name, and the trains
	printf 'consist,car,class,places\nset,1,second,2\n' >table/consists.csv
	printf 'tariff,class,base,per_km\nkm,*,0,1\n' >table/tariffs.csv
	printf 'station,code\nAlder,ALD\n%s,BIR\n' "$1" >table/stations.csv
	echo train,consist,tariff >table/trains.csv
	echo train,station,arrive,depart,km >table/stops.csv
	for train in "${@:2}"; do
		echo "$train,set,km" >>table/trains.csv
		printf '%s,Alder,,08:00,0\n%s,%s,09:00,,100\n' "$train" "$train" "$1" >>table/stops.csv
	done
	./old dictionary import table >/dev/null
}
call() { curl -fsS "http://$RAILPOOL_LISTEN$2" -H "Authorization: Bearer $1" ${3:+-d "$3"}; }
person() { echo '{"name":"Sample","id_type":"passport","id_number":"SAMPLE'"$RANDOM"'"}'; }
hold() { call "$1" /v1/orders '{"tickets":[{"train":"'"$2"'","date":"2027-03-20","from":"Alder","to":"Birch","class":"second","passenger":'"$(person)"'}]}' | jq -r .id; }
pay() { call "$window" "/v1/orders/$1/payments" '{"method":"cash"}' | jq -r '.order.tickets[0].id'; }

timetable Birch G1 G2 G3
window=$(./old keys add --role window --name window) operator=$(./old keys add --role operator --name operator)
./old serve 2>/dev/null &
until call "" /readyz >/dev/null 2>&1; do sleep 0.2; done
call "" /v1/accounts '{"username":"sample","password":"a long enough password"}' >/dev/null
passenger=$(call "" /v1/sessions '{"username":"sample","password":"a long enough password"}' | jq -r .token)

call "$window" "/v1/tickets/$(pay "$(hold "$window" G1)")/refund" '{}' >/dev/null
call "$window" /v1/window/shift/close '{}' >/dev/null
pay "$(call "$window" "/v1/tickets/$(pay "$(hold "$window" G1)")/change" '{"train":"G1","date":"2027-03-21"}' | jq -r .id)" >/dev/null
pay "$(hold "$passenger" G1)" >/dev/null
hold "$window" G1 >/dev/null
pay "$(call "$window" /v1/waitlist '{"from":"Alder","to":"Birch","passengers":['"$(person)"'],"choices":[{"train":"G1","date":"2027-03-20","class":"second"}]}' | jq -r .id)" >/dev/null
pay "$(hold "$window" G2)" >/dev/null
call "$operator" /v1/runs/2027-03-21/G3/cars '{"car":2,"class":"second","places":3}' >/dev/null
call "$operator" /v1/runs/2027-03-21/G3/block '{"seat":"02-02"}' >/dev/null
timetable Beech G1 G3
sleep 2

{
	for path in $(for who in "$window" "$passenger"; do call "$who" /v1/orders | jq -r '"/v1/orders/" + .orders[].id'; done); do
		call "$window" "$path" | jq --arg path "$path" '{role: "window", $path, answer: .}'
	done
	for path in /v1/window/shifts '/v1/reports/sales?date=2027-03-19'; do
		call "$operator" "$path" | jq --arg path "$path" '{role: "operator", $path, answer: .}'
	done
} | jq -sc . >"$out.json"
rm -f "$out.railpool"
./old backup "$out.railpool"
