package intake

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
	"github.com/xuri/nfp"
)

// A workbook stores a date as a count of days, and only the cell's format says that it is one.

// showDatesAlike has every date in the open workbook shown as 1981-03-14. Excelize's stream of rows
// doesn't give a cell's format, so a date is then known by how it is shown.
func showDatesAlike(file *excelize.File) error {
	styles := file.Styles
	if styles == nil || styles.CellXfs == nil {
		return nil
	}
	customIsDate := map[int]bool{}
	if styles.NumFmts != nil {
		for _, format := range styles.NumFmts.NumFmt {
			customIsDate[format.NumFmtID] = showsDate(format.FormatCode)
		}
	}
	isoDate := "yyyy-mm-dd"
	iso, err := file.NewStyle(&excelize.Style{CustomNumFmt: &isoDate})
	if err != nil {
		return err
	}
	for i, style := range styles.CellXfs.Xf {
		if style.NumFmtID == nil {
			continue
		}
		isDate, isCustom := customIsDate[*style.NumFmtID]
		if isDate || !isCustom && isBuiltInDate(*style.NumFmtID) {
			styles.CellXfs.Xf[i].NumFmtID = styles.CellXfs.Xf[iso].NumFmtID
		}
	}
	return nil
}

// isBuiltInDate knows the formats that a workbook gives only by number. Those from 27 up are East Asian.
func isBuiltInDate(id int) bool {
	return id >= 14 && id <= 17 || id == 22 || id >= 27 && id <= 31 || id >= 34 && id <= 36 || id >= 50 && id <= 58
}

// showsDate is true of a format with a day or a year in it, and not of a time alone.
func showsDate(format string) bool {
	parser := nfp.NumberFormatParser()
	return slices.ContainsFunc(parser.Parse(format), func(section nfp.Section) bool {
		return slices.ContainsFunc(section.Items, func(token nfp.Token) bool {
			return token.TType == nfp.TokenTypeDateTimes && strings.ContainsAny(token.TValue, "dDyY")
		})
	})
}

// date writes a date cell as an ISO date, given what it stores and what it shows, and says whether it is one.
func (w *workbook) date(stored, shown string, withTime bool) (_ string, isDate bool) {
	// A year, or a date without separators, that is typed into a date cell is stored as it stands.
	const earliest, latest, endOfTime = 2200, 100_000, 2_958_465
	days, err := strconv.ParseFloat(stored, 64)
	if err != nil || !(days > earliest && days < latest || int(days) == endOfTime) {
		return "", false
	}
	if _, err := time.Parse(time.DateOnly, shown); err != nil {
		return "", false
	}
	moment, err := excelize.ExcelDateToTime(days, w.from1904)
	if err == nil && withTime && days != float64(int(days)) {
		return moment.Round(time.Second).Format(time.DateTime), true
	}
	return shown, true
}
