package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"namesake/app/casework/queue"
)

// everyCommand runs in this order on one store. $NAME is a file of the bench, or something that an earlier line made.
var everyCommand = []string{
	"demo $F --records $RECORDS --applicants $APPLICANTS --seed 41",
	"load --dry-run $F/records.csv",
	"load $F/records.csv",
	"load --restore $F/records.csv",
	"load --full $F/records.csv",
	"loads",
	"sources",
	"load --dry-run $F/tenth.xlsx",
	"match --file $F/applicants.csv --json",
	"match --file $F/applicants.csv --practice",
	"match --name $NAME --dob 1981-03-14",
	"match --name $NAME --why-not $RECORD",
	"status",
	"cases --limit 1 --json",
	"refer $CASE",
	"referrals",
	"cases take $CASE",
	"show $CASE",
	"links $CASE",
	"search $NAME",
	"decide different $CASE $RECORD",
	"dispute $RECORD",
	"evidence $CASE --out $F/case.pdf",
	"audit",
	"audit --action decision",
	"audit --user nobody",
	"insights",
	"insights --group-by bank,risk",
	"insights --group-by source,status",
	"rules test --file $F/applicants.csv --truth $F/truth.csv",
	"rules train",
	"export records --out $F/out.csv",
	"export records --out $F/out.jsonl",
	"export records --out $F/out.parquet",
	"export inquiries --out $F/inquiries",
	"export graph --out $F/out.graphml",
	"changes",
	"delete --source $SOURCE $ID",
	"verify",
	"backup $F/copy",
	"tidy",
}

// commands prints a table of every command's time, on a tenth of the records and on all of them.
func (b *bench) commands() {
	small := bench{binary: b.binary, folder: b.path("small"), records: b.records / 10}
	smallTimes := small.timeCommands()
	times := b.timeCommands()
	b.err = errors.Join(small.err, b.err)
	if b.err != nil {
		return
	}
	fmt.Printf("| Command | %d records | %d |\n|---|---|---|\n", small.records, b.records)
	for i, line := range everyCommand {
		command := strings.ReplaceAll(line, "$F/", "")
		fmt.Printf("| `%s` | %.2f s | %.2f s |\n", command, smallTimes[i].Seconds(), times[i].Seconds())
	}
}

func (b *bench) timeCommands() (times []time.Duration) {
	known := map[string]string{
		"F": b.folder, "RECORDS": strconv.Itoa(b.records), "APPLICANTS": strconv.Itoa(b.records / 10), "NAME": "James Smith",
	}
	for _, line := range everyCommand {
		args := strings.Fields(line)
		for i := range args {
			args[i] = os.Expand(args[i], func(name string) string { return known[name] })
		}
		out, took := b.run(args...)
		times = append(times, took)
		switch {
		case b.err != nil:
		case args[0] == "demo":
			known["SOURCE"], known["ID"] = b.writeWorkbook()
			known["RECORD"] = known["SOURCE"] + "/" + known["ID"]
		case strings.HasPrefix(line, "cases --"):
			var worst queue.Case
			b.err = json.Unmarshal(out, &worst)
			known["CASE"] = worst.ID
		}
	}
	return times
}

// writeWorkbook saves a tenth of the records as a workbook, and names one of them.
func (b *bench) writeWorkbook() (source, id string) {
	text, err := os.ReadFile(b.path("records.csv"))
	book, rows := excelize.NewFile(), csv.NewReader(bytes.NewReader(text))
	for n := 1; n <= 1+b.records/10 && err == nil; n++ {
		var row []string
		row, err = rows.Read()
		if err == nil {
			source, id = row[0], row[1]
			err = book.SetSheetRow("Sheet1", "A"+strconv.Itoa(n), &row)
		}
	}
	b.err = errors.Join(err, book.SaveAs(b.path("tenth.xlsx")))
	return source, id
}
