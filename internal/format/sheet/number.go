package sheet

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"satisfactory/model"
)

// plainNumber rewrites a number with a decimal point and no separators of thousands. It is unsure of one such as 1,234
// or 1.234, and gives that as a decimal.
func plainNumber(text string) (plain string, unsure, ok bool) {
	sign, digits := "", strings.TrimPrefix(text, "+")
	for _, minus := range []string{"-", "\u2212"} {
		if rest, negative := strings.CutPrefix(text, minus); negative {
			sign, digits = "-", rest
		}
	}
	whole, fraction := digits, ""
	if last := strings.LastIndexAny(digits, ".,"); last >= 0 && strings.Count(digits, digits[last:last+1]) == 1 {
		whole, fraction = digits[:last], digits[last+1:]
		unsure = len(fraction) == 3 && isDigits(fraction) && len(whole) <= 3 && isDigits(whole) && whole[0] != '0'
		fraction = "." + fraction
	}
	if groups := strings.FieldsFunc(whole, isGrouping); len(groups) > 1 {
		for i, group := range groups {
			if len(group) > 3 || i > 0 && len(group) < 3 {
				return "", false, false
			}
		}
		whole = strings.Join(groups, "")
	}
	plain = sign + whole + fraction
	_, err := strconv.ParseFloat(plain, 64)
	return plain, unsure, err == nil && strings.Trim(plain, "0123456789.eE+-") == "" && !strings.ContainsAny(plain, "_xX")
}

func isGrouping(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(".,'’", r) }

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// hasDecimalMark reports whether text has the mark that this file puts before decimals.
func (c *cellReader) hasDecimalMark(text string) bool {
	return strings.Contains(text, ",") == c.decimalComma
}

func twoReadings(text, plain string) error {
	return fmt.Errorf("%s may or may not count in thousands. Write %s if it does, and otherwise %s", quoted(text),
		strings.Replace(plain, ".", "", 1), strings.TrimSuffix(plain+"0", ".0000"))
}

func (c *cellReader) integer(text string) (string, error) {
	plain, unsure, ok := plainNumber(text)
	if unsure && c.hasDecimalMark(text) {
		return "", fmt.Errorf("expected a whole number, not %s. If that counts in thousands, write %s", quoted(text), strings.Replace(plain, ".", "", 1))
	}
	if unsure {
		plain = strings.Replace(plain, ".", "", 1)
	}
	n, err := model.ParseInteger(plain)
	if !ok || err != nil {
		return "", fmt.Errorf("expected a whole number, not %s", quoted(text))
	}
	return strconv.FormatInt(n, 10), nil
}

func (c *cellReader) number(text string) (string, error) {
	plain, unsure, ok := plainNumber(text)
	switch {
	case !ok:
		return "", fmt.Errorf("expected a number, not %s", quoted(text))
	case unsure && !c.hasDecimalMark(text):
		return "", twoReadings(text, plain)
	}
	return jsonNumber(plain), nil
}

func jsonNumber(plain string) string {
	n, _ := strconv.ParseFloat(plain, 64)
	return numberText(n)
}

func numberText(n float64) string {
	if size := math.Abs(n); size != 0 && (size < 1e-9 || size >= 1e21) {
		return strconv.FormatFloat(n, 'e', -1, 64)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// point reads two coordinates. A lone mark in one is always its decimal mark: nothing lies at 48,850 degrees north.
func (c *cellReader) point(text string) (string, error) {
	inner := strings.Trim(text, "[]()")
	halves := strings.Split(inner, ";")
	if len(halves) == 1 {
		halves = strings.Fields(strings.ReplaceAll(inner, ", ", " "))
	}
	if len(halves) == 1 && (!c.decimalComma || strings.Contains(inner, ".")) {
		halves = strings.Split(inner, ",")
	}
	if len(halves) == 2 {
		first, _, firstOK := plainNumber(strings.TrimSuffix(trim(halves[0]), "°"))
		second, _, secondOK := plainNumber(strings.TrimSuffix(trim(halves[1]), "°"))
		if firstOK && secondOK {
			return "[" + jsonNumber(first) + "," + jsonNumber(second) + "]", nil
		}
	}
	return "", fmt.Errorf("expected two numbers such as 48.85, 2.35, not %s", quoted(text))
}

// amount reads a load of one or more dimensions.
func (c *cellReader) amount(text string) (string, error) {
	pieces := strings.FieldsFunc(strings.ReplaceAll(strings.Trim(text, "[]"), ", ", ";"), func(r rune) bool { return r == ';' || r == '\n' })
	if len(pieces) == 1 && !c.decimalComma && strings.Contains(text, ",") {
		if plain, unsure, ok := plainNumber(pieces[0]); ok && (unsure || !strings.Contains(plain, ".")) {
			return "", fmt.Errorf("%s may be one number or several. Write %s for one, or %s for several",
				quoted(text), strings.ReplaceAll(text, ",", ""), strings.ReplaceAll(text, ",", "; "))
		}
		pieces = strings.Split(pieces[0], ",")
	}
	if len(pieces) == 0 {
		return c.integer(text)
	}
	return jsonList(pieces, func(piece string) (string, error) { return c.integer(trim(piece)) })
}
