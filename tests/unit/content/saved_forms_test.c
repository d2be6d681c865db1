/* Tables as people really save them: each form loads as the clean file does, or is refused. */
#include <iconv.h>

#include "base/memory.h"
#include "content/fixture.h"

#define HEADER "name,description,duration_s,attack\n"
#define ROWS "glow,\"Soft, warm\",2.5,5\n护盾,挡住伤害,10,-20\n"

static void expect_same(struct embedded_file form, const char *encoding, const char *clean_text)
{
    struct content *clean = load_text(form.path, clean_text);
    struct content *content = load_with(&form, 1, encoding);
    EXPECT_TEXT(reported(), "");
    CU_ASSERT_FATAL(clean && content);
    EXPECT_TEXT((const char *)content_bundle(content)->bytes,
                (const char *)content_bundle(clean)->bytes);
    content_release(clean);
    content_release(content);
}

static void expect_as_clean(const char *text)
{
    expect_same((struct embedded_file){"buffs.csv", text, strlen(text)}, NULL, HEADER ROWS);
}

/* The bytes last until the next call. */
static struct embedded_file encoded(const char *text, const char *encoding)
{
    static char bytes[1024];
    char *from = (char *)text, *to = bytes;
    size_t left = strlen(text), room = sizeof bytes;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    CU_ASSERT_EQUAL(iconv(converter, &from, &left, &to, &room), 0);
    iconv_close(converter);
    return (struct embedded_file){"buffs.csv", bytes, to - bytes};
}

TEST(test_the_clean_file_has_the_values_that_it_shows)
{
    struct rules *rules = basic_rules(load_text("buffs.csv", HEADER ROWS), "{}");
    const struct buff *buffs = rules->catalog->buffs;
    EXPECT_INT(rules->catalog->buff_count, 2);
    EXPECT_TEXT(buffs[0].description, "Soft, warm");
    EXPECT_INT(buffs[0].duration_ms, 2500);
    EXPECT_TEXT(buffs[1].name, "护盾");
    EXPECT_INT(buffs[1].attributes.of[ATTRIBUTE_ATTACK], -20);
    rules_destroy(rules);
}

TEST(test_any_delimiter_loads_the_same)
{
    expect_as_clean(
        "name;description;duration_s;attack\nglow;Soft, warm;2,5;5\n护盾;挡住伤害;10;-20");
    expect_as_clean("name\tdescription\tduration_s\tattack\n"
                    "glow\tSoft, warm\t2.5\t5\n护盾\t挡住伤害\t10\t-20\n");
    expect_as_clean("sep=,\n" HEADER ROWS);
    expect_as_clean("\"sep=^\"\nname^description^duration_s^attack\n"
                    "glow^Soft, warm^2.5^5\n护盾^挡住伤害^10^-20\n");
}

TEST(test_any_line_end_loads_the_same)
{
    expect_as_clean("name,description,duration_s,attack\r\n"
                    "glow,\"Soft, warm\",2.5,5\r\r\n护盾,挡住伤害,10,-20\r\x1A");
    expect_same(TEXT_FILE("buffs.csv", "name,description,duration_s\r\nglow,\"a\r\nb\",1\r\n"),
                NULL, "name,description,duration_s\nglow,\"a\nb\",1\n");
}

TEST(test_titles_notes_and_empty_cells_around_the_table_are_skipped)
{
    expect_as_clean("Buffs of \"Season 2,,,\nAsk Kim; attack is a percent\n,,,\n\n" HEADER ROWS);
    expect_as_clean(HEADER "\n,,,\n# still to balance, all of it\n" ROWS " , ,\n\n");
    expect_as_clean(HEADER "glow,\"Soft, warm\",2.5,5\n" HEADER "护盾,挡住伤害,10,-20\n");
    expect_as_clean(",name,description,duration_s,attack,,\n"
                    ",glow,\"Soft, warm\",2.5,5,,\n,护盾,挡住伤害,10,-20,,\n");
    expect_as_clean(HEADER "glow,\"Soft, warm\",2.5,5,\n护盾,挡住伤害,10,-20,\n");
    expect_as_clean("name,description,duration_s,attack,Notes,#owner\n"
                    "glow,\"Soft, warm\",2.5,5,weak?,Kim\n护盾,挡住伤害,10,-20\n");
}

TEST(test_headings_may_have_any_order_case_and_spacing)
{
    expect_as_clean(" ATTACK ,Duration (s),Name,Description\n"
                    "5,2.5,glow,\"Soft, warm\"\n-20,10,护盾,挡住伤害\n");
}

TEST(test_a_colour_in_the_first_column_is_not_a_comment)
{
    expect_same(TEXT_FILE("flags.csv", "colour,name,score,max_health\n#FF0000,plain,1,9\n"), NULL,
                "name,score,max_health,colour\nplain,1,9,ff0000\n");
}

TEST(test_numbers_may_be_spelt_as_spreadsheets_show_them)
{
    expect_as_clean(HEADER "glow,\"Soft, warm\",\"2,50\",5.0\n护盾,挡住伤害,1E+01,\u221220\n");
    expect_as_clean(HEADER
                    "glow\u00A0,\"Soft, warm\", 2.500 s,+5%\n\u3000护盾,挡住伤害,10.,-20 %\n");
}

TEST(test_a_quote_inside_an_unquoted_cell_is_itself)
{
    expect_same(TEXT_FILE("buffs.csv", "name,description,duration_s\nglow,a 5\" \"lamp\",1\n"),
                NULL, "name,description,duration_s\nglow,\"a 5\"\" \"\"lamp\"\"\",1\n");
}

TEST(test_unicode_is_recognised_with_or_without_a_mark)
{
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        expect_same(encoded("\uFEFF" HEADER ROWS, encodings[i]), NULL, HEADER ROWS);
        expect_same(encoded(HEADER ROWS, encodings[i]), "GBK", HEADER ROWS);
    }
}

TEST(test_legacy_encodings_load_when_named_and_are_never_guessed)
{
    static const char *const forms[][2] = {
        {"GBK", HEADER ROWS},
        {"Windows-1252", HEADER "glow,x,1,1\nélan,5 €,1,1\n"},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        struct embedded_file file = encoded(forms[i][1], forms[i][0]);
        expect_same(file, forms[i][0], forms[i][1]);
        CU_ASSERT_PTR_NULL(load_with(&file, 1, NULL));
        EXPECT_CONTAINS(reported(), "buffs.csv:3: this line is not UTF-8");
        EXPECT_CONTAINS(reported(), "--content-encoding GBK");
    }
    CU_ASSERT_PTR_NULL(load_with(NULL, 0, "Klingon"));
    EXPECT_CONTAINS(reported(), "--content-encoding: \"Klingon\" is unknown");
}

TEST(test_modes_and_maps_may_have_a_mark_and_crlf)
{
    expect_same(TEXT_FILE("maps/lane.json", "\uFEFF{\r\n\"rows\": [\"A1a2B\"]\r\n}\r\n"), NULL,
                "{\"name\": \"lane\", \"rows\": [\"A1a2B\"]}");
}

TEST(test_what_is_ambiguous_is_refused_with_the_cause)
{
    static const char *const cases[][2] = {
        {HEADER "glow,x,1,\"1,500\"\n", "buffs.csv:2:4: attack: \"1,500\" is ambiguous"},
        {HEADER "glow,x,1,1.000\n", "\"1.000\" is ambiguous"},
        {"name;duration_s\nglow;1.500\n", "write 1500 or 1.5000"},
        {HEADER "glow,x,2,5,7\n", "buffs.csv:2:5: \"7\" stands under no heading"},
        {HEADER "dim,x,1,\nglow,x,2,5,\n",
         "buffs.csv:3:3: this row has more cells than the header"},
        {HEADER "glow,\"open,1,1\ndim,\"x\",1,1\n", "buffs.csv:2:2: this cell opens a quote"},
        {HEADER "glow,x,1,\"1\n", "buffs.csv:2:4: this cell opens a quote"},
        {HEADER "glow,x,1,1\nTotal,,1,1\n", "buffs.csv:3:1: \"Total\" looks like a row of totals"},
        {"name,duration_s,Duration S\nglow,1,2\n", "buffs.csv:1:3: duplicate column"},
        {HEADER "glow,x,1,0.25\n", "0.25 is not a whole number of percent"},
        {HEADER "glow,x,#REF!,1\n", "duration_s: \"#REF!\" is not a number"},
        {"glow,5\n", "buffs.csv:1:1: there is no header"},
        {"", "there is no header"},
        {"PK\3\4", "this is a workbook"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_CONTAINS(refusal_of("buffs.csv", cases[i][0]), cases[i][1]);
    CU_ASSERT_PTR_NULL(load_with(&TEXT_FILE("buffs.csv", HEADER "gl\0ow,x,1,1\n"), 1, NULL));
    EXPECT_CONTAINS(reported(), "buffs.csv:2: this line has a zero byte");
}

TEST(test_a_row_that_was_sorted_above_the_header_is_pointed_out)
{
    content_release(load_text("buffs.csv", "dim,x,3,4\n" HEADER ROWS));
    EXPECT_CONTAINS(reported(), "buffs.csv:1: warning: this looks like a row");
}
