/* What the printf and scanf families do with their arguments, as their format says. */
#include "ir/flow/summary/call.h"

#include <string.h>

enum { LONGEST_INTEGER = 21, LONGEST_NUMBER = 400, LONGEST_TEXT = 1 << 30, NO_NUMBER = -1 };

typedef struct {
    const Call *call;
    const char *at;
    uint32_t next; /* Of the arguments. */
} Format;

/* NULL if the format is not known, or numbers its arguments. */
static const char *format_text(const Call *call, uint32_t index) {
    Flow *flow = call->flow;
    Term *pointer = index < call->count ? path_restrict(flow->state.path, call->arguments[index]) : NULL;
    const char *text = pointer ? string_text(flow, pointer) : NULL;
    return text && !strchr(text, '$') ? text : NULL;
}

static Term *take_argument(Format *format) {
    return format->next < format->call->count ? format->call->arguments[format->next++] : NULL;
}

static void access_argument(const Format *format, Term *pointer, unsigned flags, Term *size) {
    flow_use(format->call->flow, (Use){.kind = USE_ACCESS,
                                       .flags = flags,
                                       .op = flags & USE_STRING ? USE_PRINTS : 0,
                                       .pointer = pointer,
                                       .size = size,
                                       .subject = call_subject(format->call, format->next - 1)});
}

static int64_t read_number(Format *format) {
    if (!g_ascii_isdigit(*format->at))
        return NO_NUMBER;
    char *end;
    uint64_t number = g_ascii_strtoull(format->at, &end, 10);
    format->at = end;
    return (int64_t)MIN(number, LONGEST_TEXT);
}

/* A width or a precision; NULL if there is none. */
static Term *read_amount(Format *format) {
    Terms *terms = format->call->flow->terms;
    if (*format->at != '*') {
        int64_t number = read_number(format);
        return number == NO_NUMBER ? NULL : term_number(terms, number);
    }
    format->at++;
    Term *argument = take_argument(format);
    return argument ? term_resize(terms, argument, TERM_POINTER_BITS, true)
                    : term_unknown(terms, TERM_POINTER_BITS, 0, NULL);
}

static Term *between(Terms *terms, int64_t least, int64_t most) {
    return least == most ? term_number(terms, least)
                         : term_between(terms, term_number(terms, least), term_number(terms, most), 0, NULL);
}

static int64_t digits_of(uint64_t number, unsigned base) {
    int64_t digits = 1;
    for (; number >= base; number /= base)
        digits++;
    return digits;
}

static Term *integer_length(Terms *terms, const Term *argument, char conversion) {
    bool is_signed = conversion == 'd' || conversion == 'i';
    if (!argument || (is_signed && argument->range.signed_min < 0))
        return between(terms, 1, LONGEST_INTEGER);
    unsigned base = conversion == 'x' || conversion == 'X' ? 16 : 10;
    return between(terms, digits_of(argument->range.unsigned_min, base),
                   digits_of(argument->range.unsigned_max, base));
}

static Term *print_string(Format *format, Term *text, Term *precision, Term *buffer) {
    Flow *flow = format->call->flow;
    access_argument(format, text, USE_READS | USE_STRING | (precision ? USE_MAY_BE_EMPTY : 0), precision);
    Term *length = string_length_or_unknown(flow, &flow->state, text, 1);
    if (precision)
        length =
            term_choice(flow->terms, term_compare(flow->terms, IR_ULT, length, precision), length, precision);
    if (buffer)
        flow_use(flow, (Use){.kind = USE_COPY,
                             .pointer = buffer,
                             .value = text,
                             .size = term_apply(flow->terms, IR_ADD, length, term_number(flow->terms, 1))});
    return length;
}

/* What follows a `%` of printf. */
typedef struct {
    Term *width, *precision; /* NULL where there is none. */
    char modifier, conversion;
    bool is_decorated; /* With a sign, a prefix or separators. */
} Specification;

static Specification read_specification(Format *format) {
    size_t flags = strspn(format->at, "-+ #0'");
    Specification specification = {.is_decorated = flags > strspn(format->at, "-0")};
    format->at += flags;
    specification.width = read_amount(format);
    if (*format->at == '.') {
        format->at++;
        Term *precision = read_amount(format);
        specification.precision = precision ? precision : format->call->flow->terms->zero;
    }
    specification.modifier = *format->at;
    format->at += strspn(format->at, "hlLqjzt");
    specification.conversion = *format->at;
    format->at += specification.conversion != '\0';
    return specification;
}

static bool is_plain_integer(const Specification *specification) {
    return specification->conversion && strchr("diuxX", specification->conversion) &&
           !specification->precision && !specification->is_decorated && specification->modifier != 'h';
}

/* Returns how many characters the argument takes, without padding. */
static Term *print_argument(Format *format, const Specification *specification, Term *buffer) {
    Flow *flow = format->call->flow;
    char conversion = specification->conversion;
    Term *argument = conversion == 'm' ? NULL : take_argument(format);
    if (conversion == 's' && argument && argument->bits == TERM_POINTER_BITS &&
        specification->modifier != 'l')
        return print_string(format, argument, specification->precision, buffer);
    if (is_plain_integer(specification))
        return integer_length(flow->terms, argument, conversion);
    if (conversion == 'n' && argument)
        escape_change(flow, argument);
    return conversion == 'c' ? term_number(flow->terms, 1) : between(flow->terms, 0, LONGEST_NUMBER);
}

static Term *padded(Terms *terms, Term *length, Term *width) {
    if (!term_is_constant(width))
        return width ? between(terms, 0, LONGEST_TEXT) : length;
    if (length->range.signed_max <= term_signed(width))
        return width;
    return between(terms, MAX(term_signed(width), length->range.signed_min), LONGEST_TEXT);
}

/* Returns how many characters the conversion after a `%` prints. */
static Term *print_conversion(Format *format, Term *buffer) {
    Terms *terms = format->call->flow->terms;
    Specification specification = read_specification(format);
    if (specification.conversion == '%')
        return term_number(terms, 1);
    return padded(terms, print_argument(format, &specification, buffer), specification.width);
}

static Term *print_arguments(const Call *call, uint32_t index, Term *buffer) {
    Terms *terms = call->flow->terms;
    Format format = {call, format_text(call, index), index + 1};
    if (!format.at) {
        unknown_use_pointers(call, index + 1, call->count);
        return between(terms, 0, LONGEST_TEXT);
    }
    Term *length = terms->zero;
    while (*format.at) {
        size_t plain = strcspn(format.at, "%");
        format.at += plain ? plain : 1;
        Term *part = plain ? term_number(terms, (int64_t)plain) : print_conversion(&format, buffer);
        length = buffer ? term_apply(terms, IR_ADD, length, part) : length;
    }
    return length;
}

Term *format_cut_length(Terms *terms, Term *size) {
    return term_between(terms, terms->zero, term_apply(terms, IR_SUB, size, term_number(terms, 1)), 0, NULL);
}

void format_print(const Call *call, uint32_t format, Term *buffer, Term *size) {
    Flow *flow = call->flow;
    Terms *terms = flow->terms;
    Term *length = print_arguments(call, format, buffer);
    if (!buffer || term_equals(size, 0))
        return;
    if (term_equals(size, UINT64_MAX))
        size = term_apply(terms, IR_ADD, length, term_number(terms, 1));
    else if (term_compare(terms, IR_ULT, length, size) != terms->yes)
        length = format_cut_length(terms, size);
    flow_use(flow, (Use){.kind = USE_ACCESS,
                         .flags = USE_WRITES | USE_MAY_BE_EMPTY,
                         .pointer = buffer,
                         .size = size,
                         .subject = call_subject(call, 0)});
    memory_write(flow, buffer, WRITE_TEXT, size, length);
}

/* The bytes that a numeric conversion stores, from its length modifier; 0 if that is not sure. */
static int64_t scanned_size(const Format *format, const char *modifier, char conversion) {
    const IrTarget *target = &format->call->flow->func->module->target;
    if (strchr("aefgAEFG", conversion))
        return modifier[0] == 'l' ? 8 : 4;
    if (modifier[0] == 'h')
        return modifier[1] == 'h' ? 1 : 2;
    if (modifier[0] == 'l')
        return modifier[1] == 'l' ? 8 : target->long_bits / 8;
    return modifier[0] == conversion && conversion != 'p' ? target->int_bits / 8 : 0;
}

/* Reads a conversion of scanf, with its set of characters if it has one. */
static char read_conversion(Format *format) {
    char conversion = *format->at;
    if (conversion == '[' && format->at[1]) {
        format->at += format->at[1] == '^' && format->at[2] ? 3 : 2;
        format->at += strcspn(format->at, "]");
    }
    format->at += *format->at != '\0';
    return conversion;
}

static void scan_into(const Format *format, Term *pointer, int64_t bytes, bool is_text) {
    Flow *flow = format->call->flow;
    Term *size = bytes > 0 ? term_number(flow->terms, bytes) : NULL;
    access_argument(format, pointer, USE_WRITES, size);
    if (size && is_text)
        memory_write(flow, pointer, WRITE_TEXT, size, between(flow->terms, 0, bytes - 1));
    else
        memory_write(flow, pointer, WRITE_UNKNOWN, size, NULL);
}

static void scan_conversion(Format *format) {
    bool is_skipped = *format->at == '*';
    format->at += is_skipped;
    int64_t width = read_number(format);
    const char *modifier = format->at;
    format->at += strspn(format->at, "hlLqjztm");
    bool is_plain = format->at == modifier;
    char conversion = read_conversion(format);
    Term *pointer = is_skipped || !conversion || conversion == '%' ? NULL : take_argument(format);
    if (!pointer || pointer->bits != TERM_POINTER_BITS)
        return;
    if (conversion == 's' || conversion == '[')
        scan_into(format, pointer, is_plain ? width + 1 : 0, true);
    else if (conversion == 'c')
        scan_into(format, pointer, is_plain ? MAX(width, 1) : 0, false);
    else
        scan_into(format, pointer, *modifier == 'L' ? 0 : scanned_size(format, modifier, conversion), false);
}

void format_scan(const Call *call, uint32_t index) {
    Format format = {call, format_text(call, index), index + 1};
    if (!format.at) {
        for (uint32_t n = index + 1; n < call->count; n++)
            if (call->arguments[n])
                escape_change(call->flow, call->arguments[n]);
        return;
    }
    while ((format.at = strchr(format.at, '%'))) {
        format.at++;
        scan_conversion(&format);
    }
}
