package intake

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"namesake/matching/update"
)

func firstRowOf(t *testing.T, text string, options Options) Row {
	t.Helper()
	options.MayUpdate, options.Stdin = true, strings.NewReader(text)
	sample, err := Preview(t.Context(), StandardInput, options, 1)
	if err != nil || sample.Refusal != "" {
		t.Fatal(text, err, sample.Refusal)
	}
	return sample.Rows[0]
}

func TestAColumnThatAFileLacksLeavesItsValueAlone(t *testing.T) {
	const whole = "id,first_name,last_name,dob,address,city,zip,home phone,mobile,deceased,freeze,status,Tier,Note\n" +
		"1,Ada,Quill,01/02/1970,4 Elm St,Dayton,45402,111,222,N,Y,open,gold,x\n"
	held := firstRowOf(t, whole, Options{DateOrder: DayFirst})
	asJSON := func(value any) string {
		text, _ := json.Marshal(value)
		return string(text)
	}
	before := asJSON(held.Record)
	for _, c := range []struct{ delta, was, now string }{
		{whole, "", ""},
		{"id,status\n1,closed", `"open"`, `"closed"`},
		{"id,status,updated_by\n1,,", `"account":{"status":"open"},`, ""},
		{"id,last_name\n1,Voss", "Quill", "Voss"},
		{"id,zip\n1,45403", "45402", "45403"},
		{"id,unit\n1,7", "4 Elm St", "4 Elm St #7"},
		{"id,address\n1,\"9 Oak Ave, Reno NV 89501\"", `4 Elm St","city":"Dayton","zip":"45402`, "9 Oak Ave, Reno NV 89501"},
		{"id,alias\n1,Addie Quill", `"names":[`, `"names":[{"name":"Addie Quill"},`},
		{"id,mobile\n1,333", `"111"`, `"333","111"`},
		{"id,mobile\n1,222", "", ""},
		{"id,home phone,mobile\n1,,333", `"111","222"`, `"333"`},
		{"id,deceased\n1,N", "", ""},
		{"id,deceased\n1,Y", `"freeze"`, `"freeze; deceased"`},
		{"id,freeze\n1,N", `"alert":"freeze",`, ""},
		{"id,status,Tier\n1,open,silver", "gold", "silver"},
		{`{"record_id": "1", "phones": [], "status": null}`,
			`"phones":["111","222"],"day_first":true,"account":{"status":"open"}`, `"day_first":true`},
	} {
		row := firstRowOf(t, c.delta, Options{DateOrder: DayFirst})
		got := asJSON(row.Columns.Apply(&held.Record, &row.Record, update.Kinds{}.Add(held.Columns.Kinds)))
		if want := strings.Replace(before, c.was, c.now, 1); got != want || row.Refusal != "" {
			t.Errorf("%q %s\ngot  %s\nwant %s", c.delta, row.Refusal, got, want)
		}
	}
}

func TestDeleteMarkers(t *testing.T) {
	for text, want := range map[string]bool{
		"id,action\n1,DELETE": true, "id,name,Op\n1,,D": true, "id,is_deleted\n1,Y": true, "ID,DEL_FLG\n1,1": true,
		"id,name,deleted_at\n1,Al Bo,2027-01-02": true, `{"RECORD_ID": "1", "DSRC_ACTION": "D"}`: true,
		"id,name,action\n1,Al Bo,update": false, "id,name,deleted\n1,Al Bo,N": false,
	} {
		row := firstRowOf(t, text, Options{})
		if row.Delete != want || row.Refusal != "" || len(row.Record.Other)+len(row.Problems) > 0 {
			t.Errorf("%q: got %+v", text, row)
		}
	}
	if row := firstRowOf(t, "id,name,action\n1,Al Bo,Z", Options{}); row.Delete || len(row.Problems) != 1 {
		t.Errorf("an unknown action: got %+v", row)
	}
}

func TestFixedWidthAmounts(t *testing.T) {
	options := Options{Layout: []FixedColumn{{"name", 1, 6, 0}, {"amount_owed", 7, 7, 2}}}
	for cell, want := range map[string]string{
		"0124000": "1240.00", "      5": "0.05", "001234E": "123.45", "001234}": "-123.40", "012345-": "-123.45",
		"  12.50": "12.50", "": "",
	} {
		row := firstRowOf(t, "Zoë Bo"+cell+"\r\n", options)
		if row.Record.Account.AmountOwed != want || row.Record.Title() != "Zoë Bo" || row.Refusal != "" {
			t.Errorf("%q: got %+v, want %q", cell, row, want)
		}
	}
	if row := firstRowOf(t, "Zoë Bo0124", options); row.Refusal == "" {
		t.Errorf("an amount that was cut short was read as %q", row.Record.Account.AmountOwed)
	}
}

func TestALayoutIsReadOrRefusedWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"heading,start,length,decimals\nname,1,20\nowed,21,9,2\n": "", "name;1;20;\r\n": "",
		"Length,Notes,Field,Start\n20,x,name,1\n9.0,y,owed,21\n": "",
		"heading,start,end\nname,1,20\n":                         "not end", "name,0,20\n": "first character is 1",
		"name,1,20\ndob,20,8\n": "starts before", "name,1,20\ndob,x,8\n": ":2: each line", "": "no columns",
	} {
		path := filepath.Join(t.TempDir(), "layout.csv")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := ReadLayout(t.Context(), path)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
