package load

import (
	"math/bits"
	"strconv"

	"railpool/bench/rig"
)

// These make 64,000 names, so that a name is shared by a few of a day's passengers.
var (
	surnames   = []rune("王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余")
	givenNames = []rune("伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英华玉兰文辉建国志红海燕春梅宇欣浩婷")
)

// scatter gives neighbouring serial numbers different numbers far apart, as the people in a real queue have.
// size must be a power of ten.
func scatter(person, size uint64) uint64 {
	const stride = 618_033_988_749 // coprime to ten
	high, low := bits.Mul64(person, stride)
	return bits.Rem64(high, low, size)
}

// appendIdentity appends a person's document. It and the others here append fields of a JSON object.
func appendIdentity(b []byte, person uint64) []byte {
	b = append(b, `"id_type":"resident","id_number":"`...)
	return append(rig.AppendResidentID(b, scatter(person, 1e12)), '"')
}

func appendName(b []byte, person uint64) []byte {
	b = append(b, `"name":"`...)
	n := scatter(person, 1e12)
	for _, choices := range [][]rune{surnames, givenNames, givenNames} {
		b = append(b, string(choices[n%uint64(len(choices))])...)
		n /= uint64(len(choices))
	}
	return append(b, '"')
}

func appendPhone(b []byte, person uint64) []byte {
	return append(strconv.AppendUint(append(b, `"phone":"`...), 139e8+scatter(person, 1e8), 10), '"')
}

func appendEmail(b []byte, person uint64) []byte {
	return append(strconv.AppendUint(append(b, `"email":"`...), scatter(person, 1e12), 36), `@example.com"`...)
}

// appendPassenger appends a person's document and either their own name, phone and email, or a name that all share.
func appendPassenger(b []byte, person uint64, varied bool) []byte {
	if !varied {
		return appendIdentity(append(b, `"name":"张三",`...), person)
	}
	for _, field := range []func([]byte, uint64) []byte{appendName, appendPhone, appendEmail} {
		b = append(field(b, person), ',')
	}
	return appendIdentity(b, person)
}
