import type { Problem } from "./api";
import { className, methodName } from "./words";

type Reason = NonNullable<Problem["reason"]>;
type Words = (p: Record<string, string>) => [zh: string, en: string];

const paidBy = (methods = "") => methods.split("+").map(methodName).join(" + ");

/** What each of the server's reasons means, and what to do about it. */
export const reasons: Record<Reason, Words> = {
  wrong_role: () => [
    "此密钥或账号不能办理这项业务，请换用有权限的密钥或账号。",
    "This key or account is not for that. Sign in with one that is.",
  ],
  wrong_sign_in: () => ["用户名或密码不正确，请重新输入。", "The username or the password is wrong. Type them again."],
  wrong_password: () => ["当前密码不正确，请重新输入。", "That is not your current password. Type it again."],
  too_many_guesses: () => ["密码错误次数过多，请过一分钟再试。", "There have been too many wrong passwords. Try again in a minute."],
  bad_username: () => [
    "用户名只能含字母、汉字、数字和 . _ @ + -，最多 64 个字符。",
    "Use up to 64 letters, digits and . _ @ + - for the username.",
  ],
  short_password: (p) => [
    `请使用至少 ${p.least} 个字符、且不过长的密码。`,
    `Choose a password of at least ${p.least} characters, and not a very long one.`,
  ],
  link_spent: () => ["此链接已使用或已过期，请重新申请。", "This link has been used, or has expired. Ask for a new one."],
  no_mail: () => [
    "本站不发送邮件，无法重置密码，请联系车站。",
    "This railway sends no mail, so it cannot reset a password. Ask at a station.",
  ],
  already_saved: () => ["该证件已在常用乘车人中，请直接选择。", "That passenger is already saved. Pick them from the list."],
  too_many_saved: (p) => [`最多保存 ${p.most} 位乘车人，请先删除一位。`, `You can save ${p.most} passengers. Remove one first.`],
  account_in_use: () => [
    "还有未完成的行程、付款或退款，请在其结束后再删除。",
    "An order still has a journey, a payment or a refund to come. Nothing can be erased until that is over.",
  ],
  check_character: () => [
    "证件号码有误：校验位不符，请核对每一位数字。",
    "Check the ID number. Its last character does not match, so a digit is mistyped.",
  ],
  too_old_for_child: (p) => [
    `儿童票限乘车当天未满 ${p.age} 周岁者，请改选票种。`,
    `A child fare is for those under ${p.age} on the day of travel. Choose another fare.`,
  ],
  too_old_for_lap: (p) => [
    `只有未满 ${p.age} 周岁的儿童可以免费乘车，请改选票种。`,
    `Only a child under ${p.age} rides free. Choose another fare.`,
  ],
  lap_needs_adult: () => [
    "每名免费儿童须有一名成人同行，请添加成人或改买儿童票。",
    "Each lap child needs an adult of their own. Add one, or choose a child fare.",
  ],
  no_such_station: () => ["没有这个车站，请从列表中选择。", "There is no such station. Pick one from the list."],
  city_not_station: () => ["这是城市名，请选择其中的一个车站。", "That is a city. Pick one of its stations."],
  no_such_train: () => ["当天没有这个车次，请重新查询。", "There is no such train on that day. Search again."],
  no_such_place: () => ["本车没有这个席位，请核对或不填。", "This train has no such place. Check it, or leave it out."],
  ride_not_sold: () => ["该车次不发售这一区间或席别，请重新查询。", "This train does not sell that ride in that class. Search again."],
  sales_closed: (p) => [`${p.train} 次已停止售票，请改选其他车次。`, `Sales for ${p.train} have closed. Choose a later train.`],
  not_opened: (p) => [`${p.train} 次尚未开售，请稍后再试。`, `${p.train} is not on sale yet. Try again shortly.`],
  sales_stopped: (p) => [
    `${p.train} 次暂停发售，请改选其他车次或稍后再试。`,
    `Sales for ${p.train} are paused. Choose another train, or try later.`,
  ],
  train_cancelled: () => ["该列车已停运，请改选其他车次。", "This train is cancelled. Choose another."],
  too_few_places: (p) => [
    `${p.train} 次${className(p.class!)}余票不足，或所选席位已售出。请改选席位或车次。`,
    `${p.train} has too few such places left in ${className(p.class!)}. Choose other places, or another train.`,
  ],
  mixed_currency: () => ["这些车次的计价货币不同，请分开购买。", "Those trains are priced in different currencies. Buy them separately."],
  too_many_tickets: (p) => [
    `一个订单最多 ${p.most} 张车票，请分开购买。`,
    `One order holds up to ${p.most} tickets. Buy the rest separately.`,
  ],
  too_many_clashes: () => [
    "多次为已有车票的乘车人下单，请稍后再试或到窗口购买。",
    "Too many orders have named someone who already has a ticket. Try later, or buy at a window.",
  ],
  crowded: () => [
    "您所在网络在本车上的未支付订单过多，请稍后再试。",
    "Too many unpaid places on this train are held from your network. Try again shortly.",
  ],
  agency_cap: (p) => [
    `未支付的席位已达 ${p.most} 个，请先支付或取消一些。`,
    `You may hold ${p.most} places unpaid. Pay for or cancel some first.`,
  ],
  too_many_requests: (p) => [
    `最多同时有 ${p.most} 个候补订单，请先撤销一个。`,
    `You can be on the waitlist ${p.most} times at once. Leave one first.`,
  ],
  too_many_choices: (p) => [`请选择 1 至 ${p.most} 个车次和席别。`, `Choose from 1 to ${p.most} trains and classes.`],
  too_many_dates: (p) => [`最多选择 ${p.most} 个日期，请去掉一些。`, `Your choices can span ${p.most} dates. Take some out.`],
  too_late_to_wait: () => [
    "所选车次已临近开车，不能候补，请改选较晚的车次。",
    "It is too late to wait for those trains. Choose a later one.",
  ],
  no_such_order: () => ["没有找到这个订单，请核对订单号和登录的账号。", "There is no such order. Check its number, and who is signed in."],
  outbid: () => [
    "另一位购票人已先为其中一名乘车人付款，本订单已取消，请勿收款或付款。",
    "Another buyer paid first for one of these passengers, so this order is cancelled. No money is due.",
  ],
  time_ran_out: () => [
    "支付时间已过，本次未收款。请重新购票。",
    "The time to pay ran out, and no payment was recorded. Start a new order.",
  ],
  already_paid: (p) => [
    `该订单此前已支付（${paidBy(p.method)}），本次操作未执行。如刚收取了现金，请退还。`,
    `This order had already been paid (${paidBy(p.method)}), so nothing was done. If you have just taken money for it, give it back.`,
  ],
  already_cancelled: () => [
    "该订单已取消，本次未收款。请重新购票。",
    "This order is cancelled, and no payment was recorded. Start a new one.",
  ],
  too_many_payments: () => [
    "该订单发起支付的次数过多，请取消后重新下单。",
    "This order has had too many tries at payment. Cancel it, and order again.",
  ],
  method_refused: () => ["该方式无法支付此订单，请换一种支付方式。", "This order cannot be paid that way. Choose another."],
  gateway_busy: () => [
    "支付平台暂时没有响应，请重试或换一种支付方式。",
    "The payment service did not take the request. Try again, or pay another way.",
  ],
  no_such_ticket: () => ["没有找到这张车票，请核对证件。", "There is no such ticket. Check that the ID is the passenger’s."],
  not_paid: () => ["这张车票尚未支付，请先支付或取消订单。", "This ticket has not been paid for. Pay for its order, or cancel it."],
  ticket_refunded: () => [
    "这张车票此前已退票，本次操作未执行，请勿再次退款。",
    "This ticket had already been refunded, so nothing was done. No more money goes back.",
  ],
  ticket_changed: () => [
    "这张车票此前已改签，本次操作未执行，请查看新票。",
    "This ticket had already been changed, so nothing was done. Look at the new one.",
  ],
  change_pending: () => [
    "这张车票正在改签，请先支付或取消改签订单。",
    "This ticket is being changed. Pay for that change, or cancel it, first.",
  ],
  collected: () => ["车票已取出，请到车站窗口办理。", "This ticket has been printed. Take it to a station window."],
  train_left: () => [
    "列车已开出，不能退票。当天仍可到窗口询问改签。",
    "The train has left, so the ticket cannot be refunded. A window may still change it today.",
  ],
  changed_late: () => ["开车后改签的车票不能退票。", "A ticket that was changed after departure cannot be refunded."],
  lap_ticket: () => ["免费儿童随同行成人改签，请改签成人的车票。", "A lap child moves with their adult. Change the adult’s ticket."],
  changed_once: () => [
    "这张车票已改签过一次，如需再改，请退票后重新购买。",
    "This ticket has had its one change. Refund it, and buy another.",
  ],
  too_late_to_change: () => ["改签时限已过，请重新购票。", "It is too late to change this ticket. Buy a new one."],
  only_at_window: () => ["列车已开出，请到车站窗口改签。", "The train has left. Only a station window can change the ticket now."],
  destination_fixed: (p) => [
    `变更到站须在开车前 ${p.hours} 小时办理，请保持原到站。`,
    `A new destination needs ${p.hours} hours’ notice. Keep the one you have.`,
  ],
  lap_outgrown: () => [
    "届时同行儿童须购票，请先退掉其免费票，再另行购买。",
    "By then the lap child needs a seat. Refund their ticket first, and buy them another.",
  ],
  not_one_party: () => ["只能一起改签同一订单、同一行程的车票。", "Only tickets for the same ride in one order can be changed together."],
  not_printed_here: () => ["这张车票不是在本机打印的，请到窗口办理。", "This ticket was not printed here. Please go to a window."],
  no_reprint: () => [
    "补打次数已用完。车票仍然有效，可凭证件乘车。",
    "This ticket cannot be printed again. It is still valid: travel with the ID.",
  ],
  not_current_print: () => [
    "此二维码无效：它是伪造的，或该票已重新打印。请按证件查票。",
    "This code is not valid: it is forged, or the ticket has been printed again. Find it by ID.",
  ],
  not_own_sale: () => [
    "只能作废本窗口收款的订单，请改为退票。",
    "A window can void only a sale whose money it took. Refund the tickets instead.",
  ],
  too_late_to_void: (p) => [
    `售出超过 ${p.minutes} 分钟，不能作废，请改为退票。`,
    `A sale can be voided for ${p.minutes} minutes. Refund the tickets instead.`,
  ],
  disputed: () => [
    "付款人的银行已撤回这笔票款，因此不能办理，也不要付款。请旅客联系其银行。",
    "The payer’s bank has taken this money back, so nothing was done and nothing is to be paid. They should ask their bank.",
  ],
  nothing_owed: () => ["这笔退款此前已付出，请勿再次付款。", "This money had already been paid out. Do not hand it over again."],
  cash_changed: () => [
    "本班现金已有变化，尚未交班。请按新的金额清点后再确认。",
    "The shift’s cash has changed, so it is still open. Count against the new sum, and confirm again.",
  ],
  run_not_open: () => ["这趟车尚未开放或已撤销，请从车次列表中选择。", "This run is not open. Pick one from the list of runs."],
  run_dropped: () => [
    "最新时刻表中没有这趟车。请导入含有它的时刻表，或办理停运。",
    "The newest timetable lacks this run. Import one that has it, or cancel the run.",
  ],
  run_arrived: () => ["列车已到达终点，不能再调整。", "The run has arrived, so its plan cannot change."],
  run_under_way: () => ["列车已经始发，将按原时刻表运行至终点。", "The run has left, so it finishes on its own timetable."],
  no_such_car: (p) => [`这趟车没有 ${p.car} 车，请核对车厢号。`, `The run has no car ${p.car}. Check the number.`],
  no_such_call: (p) => [`这趟车不经过${p.station}，请核对站名。`, `The run does not call at ${p.station}. Check the station.`],
  call_passed: (p) => [`列车已驶离${p.station}，该站不能再调整。`, `The run has already left ${p.station}, so that call cannot change.`],
  too_few_calls: () => ["至少须停靠两站；如不再开行，请办理停运。", "A run must serve two stations. If it is not to run, cancel it."],
  too_many_moves: (p) => [
    `一次最多调整 ${p.most} 张车票的席位，请分几次办理。`,
    `One change can move ${p.most} tickets. Make it in parts.`,
  ],
  nothing_to_undo: () => ["这趟车没有可撤销的调整。", "The run has no change to undo."],
  not_kept: () => ["这趟车已按最新时刻表运行。", "The run already follows the newest timetable."],
  bad_range: () => ["结束日期须在始发日期之后一年以内。", "The last date must be within a year after the run’s own."],
  day_not_open: (p) => [`${p.date} 尚未开放，请选择更早的结束日期。`, `${p.date} has not been opened yet. Choose an earlier last date.`],
  no_rebooking: (p) => [
    `${p.train} 当天不售票，或不经过本车的任何区间，请换一个车次。`,
    `${p.train} is not on sale that day, or makes no ride of this run. Name another train.`,
  ],
  displaced: () => [
    "列车运行调整，此票目前没有席位。请免费改签或全额退票。",
    "The train has changed, and has no place for this ticket. Change it for nothing, or have it refunded in full.",
  ],
  time_in_past: (p) => [
    `${p.station} 的时刻会早于现在，请少提前一些。`,
    `That would put the time at ${p.station} in the past. Move it by less.`,
  ],
  quota_exists: () => [
    "已有相同的票额。如需更多，请删除后添加更大的票额。",
    "The train already has this quota. To keep more places, replace it with a larger one.",
  ],
  quota_for_nobody: () => ["请选择渠道，或选择须覆盖的区间。", "Choose a channel, or a ride that buyers must cover."],
  quota_too_large: (p) => [`该席别只有 ${p.most} 个席位，请减少数量。`, `That class has only ${p.most} places. Keep fewer.`],
  boarded: () => [
    "此票已检票，不能退票或改签。如系误检，请到窗口撤销。",
    "This ticket has boarded, so it cannot be refunded or changed. If the scan was a mistake, a window can undo it.",
  ],
  place_resold: () => [
    "此票未赶上列车，席位已重新发售。请改签，或找工作人员。",
    "This ticket missed its train, and its place is on sale again. Change it, or ask the staff.",
  ],
  not_scanned: () => ["此票没有可撤销的检票记录。", "This ticket has no scan to undo."],
  not_own_scan: () => ["此票最近一次不是在本闸机检的，请到窗口撤销。", "This ticket was last scanned elsewhere. A window can undo that."],
  too_many_scans: () => ["此票检票次数过多，请找工作人员。", "This ticket has been scanned too many times. Please see the staff."],
  not_on_board: () => [
    "列车尚未开始检票，或已过该到达站。请核对车次和到达站。",
    "The train is not boarding yet, or has passed that station. Check the run and where the ride ends.",
  ],
  no_extension: () => ["请选择更远的车站或更高的席别。", "Choose a later station or a better class."],
  not_stuck: () => ["这一项已经处理完毕，无需再操作。", "That is no longer stuck, so there is nothing to do."],
  not_refused: () => [
    "支付平台尚未拒绝这笔退款，不能改退现金，请等待或重试。",
    "The gateway has not refused this refund, and may yet pay it. Wait, or retry it.",
  ],
  import_running: () => ["正在导入另一份时刻表，请稍后再试。", "Another timetable is being imported. Try again when it is done."],
  upload_too_large: (p) => [
    `文件不能超过 ${p.mebibytes} MiB，请压缩为 zip 后再上传。`,
    `An upload can hold ${p.mebibytes} MiB. Zip the timetable first.`,
  ],
  bad_upload: () => [
    "无法读取所选文件。请选择一个完好的 zip，或若干不重名的文件。",
    "The files cannot be read. Choose one whole zip, or loose files with different names.",
  ],
  unsellable: () => [
    "这份时刻表缺少编组或票价。请添加补充文件，或勾选使用默认值。",
    "This timetable lacks cars or fares. Add files that have them, or tick the box for the defaults.",
  ],
  code_needed: () => ["请输入验证器中的动态验证码。", "Type the code from your authenticator."],
  wrong_code: () => ["动态验证码不正确或已使用，请输入下一个。", "That code is wrong, or has been used. Type the next one."],
  no_such_post: () => [
    "没有这个岗位，或它不适用于您的职务。请核对名称，或不填。",
    "There is no such post for your job. Check its name, or leave it out.",
  ],
  own_account: () => ["不能修改自己的账号，请另一位管理员办理。", "You cannot change your own account here. Ask another administrator."],
  suspended: () => [
    "此账号已被铁路部门停用。旅客请到车站窗口咨询，已购车票仍然有效；员工请联系管理员。",
    "The railway has suspended this account. Its tickets are still valid. Passengers can ask at a station window, and staff an administrator.",
  ],
  person_barred: () => [
    "有乘车人已被铁路部门限制购票，本次未办理。请本人持证件到车站窗口咨询。",
    "The railway has barred a passenger from buying tickets, so nothing was done. They can ask at a station window, with their ID.",
  ],
  reason_needed: () => ["请填写原因，它将记入日志。", "Give a reason. It goes in the journal."],
  needs_supervisor: () => [
    "同时更正姓名和证件，或再次更正，须由值班主任办理。",
    "Only a supervisor can correct both the name and the ID, or correct a ticket again.",
  ],
  nothing_to_correct: () => [
    "没有可更正的内容：填写的与车票相同，或车票已不能乘车。",
    "There is nothing to correct: the ticket already says this, or is no longer good for travel.",
  ],
  too_many_prints: (p) => [
    `一张车票最多打印 ${p.most} 次。车票仍然有效，可凭证件乘车。`,
    `A ticket can be printed ${p.most} times. It is still valid: travel with the ID.`,
  ],
  nothing_to_send: () => [
    "未发送：订单没有可用的联系方式，或没有有效车票。请填写邮箱后再试。",
    "Nothing was sent: the order has no address that can be reached, or no valid ticket. Try giving an email address.",
  ],
  no_fee: () => ["这张车票没有可退还的手续费，请勿付款。", "No fee is kept on this ticket, so no money goes back."],
  no_such_agency: () => ["没有这个代售点，请核对名称。", "There is no such agency. Check its name."],
  credit_in_use: (p) => [
    `该代售点已使用 ${p.used} 的额度，还款前不能低于此数。`,
    `The agency is using ${p.used} of its credit, which cannot be less until that is paid.`,
  ],
  birth_date_needed: () => ["此票种与年龄有关，请填写乘车人的出生日期。", "This fare depends on age. Give the passenger’s date of birth."],
  wrong_age: () => [
    "乘车人在乘车当天的年龄不符合此票种，请改选票种。",
    "This fare is not for the passenger’s age on the day of travel. Choose another fare.",
  ],
  fare_not_here: () => [
    "此票种不在这里发售，请改选票种，或向车站咨询。",
    "This fare is not sold here. Choose another, or ask at a station.",
  ],
  needs_adult: () => [
    "有乘车人须由成人全程陪同，同一订单中须有一名成人。",
    "A passenger needs an adult for the whole ride, who must be in the same order.",
  ],
  no_such_promotion: () => ["没有这个优惠码，请核对。", "There is no such promotion code. Check it."],
  promotion_over: () => ["此优惠活动已结束，请删除优惠码后再试。", "This promotion is over. Leave the code out."],
  promotion_used_up: () => ["此优惠码已用完，请删除后再试。", "This promotion code has been used up. Leave it out."],
  promotion_not_for_this: () => ["此优惠码不适用于所选车次、席别或日期。", "This promotion code is for other trains, classes or dates."],
  names_needed: () => [
    "请填写乘车人：临近开车的车票和免票儿童不能留空。",
    "Name the passengers. A ticket for a train that leaves soon, or for a lap child, must name somebody.",
  ],
  unnamed: () => ["请先填写这张车票的乘车人。", "Name this ticket’s passenger first."],
  no_ticket_to_name: () => ["没有可填写的车票了，请核对名单的人数。", "No ticket is left to name. Check how many people the list has."],
  needs_wheelchair: () => [
    "陪同席位须与全程的轮椅席位在同一订单中。",
    "A companion’s place needs a wheelchair place for the whole ride in the same order.",
  ],
  not_droppable: () => ["这张车票不能单独移除，请取消整个订单。", "This ticket cannot be removed by itself. Cancel the order instead."],
  limit_below_uses: (p) => [
    `此优惠码已使用 ${p.uses} 次，上限不能更低。可以改为结束活动。`,
    `The code has ${p.uses} uses already, and its limit cannot be less. End the promotion instead.`,
  ],
  too_many_rows: (p) => [`超过 ${p.most} 行，请缩短日期范围。`, `There are over ${p.most} rows. Choose fewer days.`],
};
