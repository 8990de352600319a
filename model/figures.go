package model

import (
	"encoding/json"
	"math"
	"strconv"
)

// Count makes a whole number a figure.
func Count[N int | int64](n N) json.Number { return json.Number(strconv.FormatInt(int64(n), 10)) }

// Percent makes part of whole a figure, to two decimals. Any part of nothing is 0.
func Percent[N int | int64 | float64](part, whole N) json.Number {
	if whole == 0 {
		return "0"
	}
	return json.Number(strconv.FormatFloat(math.Round(1e4*float64(part)/float64(whole))/100, 'f', -1, 64))
}
