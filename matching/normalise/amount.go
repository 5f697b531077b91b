package normalise

import "strings"

// cents reads $1,240.00 and 1.240,00. Ledgers write a debt as -85 or (85), so the sign is ignored,
// but 85 CR is the customer's own money.
func cents(written string) (int64, bool) {
	const mostDigits = 15
	if written == "" {
		return 0, true
	}
	if amount, credit := strings.CutSuffix(written, "CR"); credit {
		_, ok := cents(strings.TrimRight(amount, "CR"))
		return 0, ok
	}
	number := strings.Trim(strings.TrimSuffix(written, "DR"), "$()-+ \t\u00a0USDusd")
	if number == "" || len(number) > mostDigits+8 {
		return 0, false
	}
	whole, fraction := number, ""
	if i := strings.LastIndexAny(number, ".,"); i >= 0 && (number[i] == '.' || len(number)-i <= 3) {
		whole, fraction = number[:i], number[i+1:]
	}
	// 12.000 is twelve thousand in much of the world, and nobody owes a tenth of a cent.
	if len(fraction) == 3 && strings.TrimLeft(whole, "0") != "" && (len(whole) <= 3 || strings.Contains(whole, ".")) {
		return 0, false
	}
	var amount int64
	digits, group := 0, -1
	for _, c := range whole {
		switch {
		case '0' <= c && c <= '9':
			amount = amount*10 + int64(c-'0')
			digits++
			if group >= 0 {
				group++
			}
		case strings.ContainsRune(",. '\u00a0", c) && (group < 0 || group == 3):
			group = 0
		default:
			return 0, false
		}
	}
	if digits > mostDigits || group >= 0 && group != 3 || strings.Trim(fraction, "0123456789") != "" {
		return 0, false
	}
	fraction += "000"
	thousandths := int64(fraction[0]-'0')*100 + int64(fraction[1]-'0')*10 + int64(fraction[2]-'0')
	return amount*100 + (thousandths+5)/10, true
}
