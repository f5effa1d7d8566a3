package filter

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestEventBridgeAgreesWithRecordedAnswers(t *testing.T) {
	path := os.Getenv("BROKERLAB_EVENTBRIDGE_CASES")
	if path == "" {
		t.Skip("BROKERLAB_EVENTBRIDGE_CASES names no file of answers recorded from AWS")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Name           string
		Pattern, Event json.RawMessage
		Matches        any
	}
	if err := json.Unmarshal(data, &cases); err != nil || len(cases) == 0 {
		t.Fatalf("read %d cases: %v", len(cases), err)
	}
	for _, c := range cases {
		var got any = "error"
		f, err := EventBridge(string(c.Pattern))
		if err == nil {
			got = f(withBody(string(c.Event)))
		}
		if got != c.Matches {
			t.Errorf("%s: got %v (%v); AWS says %v", c.Name, got, err, c.Matches)
		}
	}
}

func TestEventBridgeOperators(t *testing.T) {
	var examples []example
	for _, e := range []example{
		{`300`, `300.0`, "yes"},
		{`300`, `"300"`, "no"},
		{`null`, `null`, "yes"},
		{`null`, `[]`, "no"},
		{`""`, `null`, "no"},
		{`"x"`, `[["y"],["x"]]`, "yes"},
		{`"2001:db8::1"`, `"2001:0db8:0:0:0:0:0:1"`, "yes"},
		{`{"prefix":"1"}`, `12`, "no"},
		{`{"suffix":{"equals-ignore-case":".PNG"}}`, `"a.png"`, "yes"},
		{`{"equals-ignore-case":"ÉTÉ"}`, `"été"`, "yes"},
		{`{"wildcard":"a\\*b*"}`, `"a*bc"`, "yes"},
		{`{"wildcard":"a\\*b*"}`, `"axbc"`, "no"},
		{`{"cidr":"10.0.0.9/24"}`, `"10.0.0.255"`, "yes"},
		{`{"cidr":"10.0.0.0/24"}`, `"10.0.1.0"`, "no"},
		{`{"numeric":[">",0,"<=",5]}`, `5`, "yes"},
		{`{"numeric":[">",0,"<=",5]}`, `0`, "no"},
		{`{"numeric":["=",3.018e2]}`, `301.8`, "yes"},
		{`{"anything-but":0}`, `0`, "no"},
		{`{"anything-but":"x"}`, `["x","y"]`, "yes"},
		{`{"anything-but":"x"}`, `[]`, "no"},
		{`{"anything-but":{"suffix":["a","b"]}}`, `"cb"`, "no"},
		{`{"exists":true}`, `null`, "yes"},
		{`{"exists":true}`, `{"b":1}`, "no"},
		{`{"exists":false}`, `[]`, "yes"},
		{``, `1`, "empty"},
		{`[1]`, `1`, "another list"},
		{`{}`, `1`, "one key"},
		{`{"prefix":"a","suffix":"b"}`, `1`, "one key"},
		{`{"Prefix":"a"}`, `1`, "not an operator"},
		{`{"prefix":{"suffix":"a"}}`, `1`, "cannot use"},
		{`{"exists":"true"}`, `1`, "neither"},
		{`{"wildcard":"a**"}`, `1`, "two stars"},
		{`{"wildcard":"a\\b"}`, `1`, "backslash"},
		{`{"cidr":"10.0.0.0/33"}`, `1`, "CIDR"},
		{`{"cidr":"10.0.0.1/32"}`, `1`, "one address"},
		{`{"numeric":["<",5,">",0]}`, `1`, "malformed"},
		{`{"numeric":[">","5"]}`, `1`, "malformed"},
		{`{"numeric":["!=",5]}`, `1`, "malformed"},
		{`{"numeric":[">=",5,"<=",5]}`, `1`, "lower bound"},
		{`{"anything-but":[1,"a"]}`, `1`, "mixture"},
		{`{"anything-but":null}`, `1`, "null"},
		{`{"anything-but":[]}`, `1`, "empty list"},
		{`{"anything-but":{"prefix":["a",""]}}`, `1`, "empty prefix"},
		{`{"anything-but":{"prefix":{"equals-ignore-case":"a"}}}`, `1`, "not given a string"},
		{`{"anything-but":{"numeric":[">",1]}}`, `1`, "cannot use"},
	} {
		examples = append(examples, example{`{"a":[` + e.filter + `]}`, `{"a":` + e.input + `}`, e.want})
	}
	check(t, EventBridge, withBody, examples)
}

func TestEventBridgeStructure(t *testing.T) {
	const people = `{"p":[{"first":"Ann","last":"Lee"},{"first":"Bo"}]}`
	var ors []string
	for i := range 10 { // 2^10 combinations
		ors = append(ors, fmt.Sprintf(`"f%d":{"$or":[{"a":[1]},{"b":[1]}]}`, i))
	}
	check(t, EventBridge, withBody, []example{
		{`{"a":[1],"a":[2]}`, `{"a":1}`, "no"},
		{`{"a":[1],"a":[2]}`, `{"a":2}`, "yes"},
		{`{"a":{"b":[1],"c":[2]}}`, `{"a.b":1,"a":{"c":2}}`, "yes"},
		{`{"a":{"b":[{"exists":false}]}}`, `{}`, "yes"},
		{`{"a":{"b":[{"exists":false}]}}`, `not JSON`, "no"},
		{`{"p":{"first":["Ann"],"last":["Lee"]}}`, people, "yes"},
		{`{"p":{"first":["Bo"],"last":["Lee"]}}`, people, "no"},
		{`{"p":{"first":["Bo"],"last":[{"exists":false}]}}`, people, "yes"},
		{`{"p":{"last":[{"exists":false}]}}`, people, "no"},
		{`{"s":[1],"$or":[{"a":[1]},{"b":[1],"$or":[{"c":[1]},{"d":[1]}]}]}`, `{"s":1,"b":1,"d":1}`, "yes"},
		{`{"s":[1],"$or":[{"a":[1]},{"b":[1]}]}`, `{"a":1}`, "no"},
		{`{"$or":{"a":[1]}}`, `{"$or":{"a":1}}`, "yes"},
		{`{"$or":[{"a":[1]}]}`, `{}`, "fewer than two"},
		{`{"$or":[{"a":[1]},{"prefix":["x"]}]}`, `{}`, "inside $or"},
		{`{` + strings.Join(ors, ",") + `}`, `{}`, "1000 combinations"},
		{`{}`, `{}`, "empty object"},
		{`{"a":"x"}`, `{}`, "square brackets"},
		{`["a"]`, `{}`, "not a JSON object"},
		{`{"a":["` + strings.Repeat("x", 4096) + `"]}`, `{}`, "4096"},
		{strings.Repeat(`{"a":`, 200) + `[1]` + strings.Repeat(`}`, 200), `{}`, "100 deep"},
	})
}

// The figures are those of Event Ruler's MachineComplexityEvaluatorTest.
func TestWildcardComplexity(t *testing.T) {
	for list, want := range map[string]int{
		"abc": 1, "*ab": 2, "*aa": 3, "a*bcb": 3, "*ab*ad": 4, "a*b*bb": 5, "ab*b*": 3,
		"*abc *abcde": 4, "a*aaa aa*aa": 7, "a*bc abc*d": 4,
	} {
		var wildcards []wildcard
		for text := range strings.FieldsSeq(list) {
			w, _ := parseWildcard(text)
			wildcards = append(wildcards, w)
		}
		if got := complexity(wildcards, 100); got != want {
			t.Errorf("complexity of %s = %d; want %d", list, got, want)
		}
	}
}

func TestSNSAttributes(t *testing.T) {
	values := func(n int) string { return `[` + strings.Repeat(`"v",`, n-1) + `"v"]` }
	check(t, SNSAttributes, withHeaders, []example{
		{`{}`, `{}`, "yes"},
		{`{"a":["x"]}`, `{"a":"x"}`, "yes"},
		{`{"a":["x"]}`, `{"a":{"Type":"String","Value":"x"}}`, "yes"},
		{`{"a":["x"]}`, `{"a":{"Type":"Binary","Value":"x"}}`, "no"},
		{`{"a":["x"]}`, `{"a":{"DataType":"String.Array","StringValue":"[\"y\",\"x\"]"}}`, "yes"},
		{`{"a":[{"numeric":[">=",100]}]}`, `{"a":{"DataType":"Number","StringValue":"210.75"}}`, "yes"},
		{`{"a":[{"numeric":[">=",100]}]}`, `{"a":"210.75"}`, "no"},
		{`{"a":[{"anything-but":"x"}]}`, `{"b":"y"}`, "no"},
		{`{"a":[{"exists":false}]}`, `{"b":"y"}`, "yes"},
		{`{"a":[{"exists":false}]}`, `{}`, "no"},
		{`{"$or":[{"a":["x"]},{"b":["y"]}]}`, `{"b":"y"}`, "yes"},
		{`{"a":` + values(15) + `,"b":` + values(10) + `}`, `{"a":"v","b":"v"}`, "yes"},
		{`{"a":` + values(151) + `}`, `{}`, "150 combinations"},
		{`{"a":[1],"b":[1],"c":[1],"d":[1],"e":[1],"f":[1]}`, `{}`, "6 keys"},
		{`{"a":{"b":["x"]}}`, `{}`, "MessageBody"},
		{`{"a":[{"numeric":["<",2e9]}]}`, `{}`, "billion"},
		{`{"a":[{"wildcard":"*a*b*c*"}]}`, `{}`, "4 stars"},
		{`{"a":[` + strings.Repeat(`{"wildcard":"a*"},`, 10) + `"b"]}`, `{}`, "110 points"},
	})
}

func TestSNSBody(t *testing.T) {
	check(t, SNSBody, withBody, []example{
		{`{"a":{"b":[{"prefix":"x"}]}}`, `{"a":[{"b":"xy"}]}`, "yes"},
		{`{"a":["x"]}`, `x`, "no"},
		{`{"a":[{"exists":true}]}`, `{"a":null}`, "no"},
		// 13 values at depth 3, times 2 at depth 2, is 156.
		{`{"a":{"b":{"c":[1,2,3,4,5,6,7,8,9,10,11,12,13]},"d":[1,2]}}`, `{}`, "150 combinations"},
	})
}
