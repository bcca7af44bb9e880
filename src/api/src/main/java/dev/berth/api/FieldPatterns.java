package dev.berth.api;

import dev.berth.slurm.Durations;

/** The patterns of text fields. The generated schema explains a mismatch of each with an example. */
public final class FieldPatterns {
    private static final String SIGNAL_NAME = "([1-9]|[1-5][0-9]|6[0-4]|(SIG)?"
            + "(HUP|INT|QUIT|ABRT|KILL|USR1|USR2|PIPE|ALRM|TERM|CHLD|CONT|STOP|TSTP|TTIN|TTOU|URG|XCPU|WINCH))";
    private static final String RANGE = "[0-9]{1,7}(-[0-9]{1,7}(:[1-9][0-9]{0,6})?)?";
    private static final String TERM =
            "(singleton|[0-9][0-9_*]*|after(any|ok|notok|corr)?(:[a-z0-9][-a-z0-9._*]*(\\+[0-9]{1,7})?)+)";

    public static final String DURATION = Durations.PATTERN;
    public static final String MEMORY = "^(0|[0-9]{1,12}(\\.[0-9]{1,6})?(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P))$";

    /** Stricter than Kubernetes' date-time, some of which Java cannot read. */
    public static final String TIME =
            "^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-5][0-9]([.][0-9]{1,9})?(Z|[-+](0[0-9]|1[0-4]):[0-5][0-9])$";

    public static final String NAME = "^[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?$";
    public static final String NAMES = "^[a-z0-9][-a-z0-9.]*(,[a-z0-9][-a-z0-9.]*){0,15}$";
    public static final String NODES = "^[1-9][0-9]{0,3}(-[1-9][0-9]{0,3})?$";
    public static final String ARRAY = "^\\[?" + RANGE + "(," + RANGE + ")*\\]?(%[0-9]{0,7})?$";
    public static final String INDEXES = "^(failed|" + RANGE + "(," + RANGE + ")*)$";
    public static final String DEPENDENCY = "^" + TERM + "([,?]" + TERM + ")*$";
    public static final String DISTRIBUTION = "^(block|cyclic|plane=[1-9][0-9]{0,5})$";
    public static final String SIGNAL = "^" + SIGNAL_NAME + "$";
    public static final String WARNING_SIGNAL = "^((B|R|BR|RB):)?" + SIGNAL_NAME + "(@[0-9]{1,5})?$";
    public static final String COMPONENT_NAME = "^[a-z]([-a-z0-9]*[a-z0-9])?$";
    public static final String USER_ALIAS = "^[A-Za-z0-9_][-A-Za-z0-9_.]{0,31}$";
    public static final String VARIABLE_NAME = "^[ -<>-~]+$";
    public static final String SHA_256 = "^[0-9a-f]{64}$";

    private FieldPatterns() {}
}
