package dev.berth.cli.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.exc.InputCoercionException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.berth.api.PackedAttempts;
import dev.berth.cli.command.CliException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes records without an {@code ObjectMapper}: those of the operator's API, as {@link dev.berth.query}
 * lays them out, and those of Berth's resources.
 */
public final class RecordCodec {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            // JSON leaves the controls above ASCII as they are, and a terminal would obey them.
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build();

    /** A record's constructor, and the position of each of its components by name. */
    private record Shape(
            Constructor<?> constructor, Map<String, Integer> positions, List<RecordComponent> components) {}

    private static final Map<Class<?>, Shape> SHAPES = new ConcurrentHashMap<>();

    private final JsonParser parser;
    private final boolean resource;
    private final Map<String, Instant> instants = new HashMap<>();

    private RecordCodec(JsonParser parser, boolean resource) {
        this.parser = parser;
        this.resource = resource;
    }

    /** Reads one record, or an array of them. */
    public static <T> List<T> read(InputStream in, Class<T> type) throws IOException {
        try (JsonParser parser = FACTORY.createParser(in)) {
            RecordCodec reader = new RecordCodec(parser, false);
            List<Object> values =
                    parser.nextToken() == JsonToken.START_ARRAY ? reader.list(type) : List.of(reader.object(type));
            return values.stream().map(type::cast).toList();
        } catch (ReflectiveOperationException | IllegalArgumentException | DateTimeException e) {
            throw new IOException("its answer is no " + type.getSimpleName() + " (" + e + ")", e);
        }
    }

    /**
     * Reads a resource or a part of one. Kubernetes' own types in it, such as a pod's spec, are left out. So is a value
     * that this version does not know, since one such Job must not hide all the others.
     */
    public static <T> T readResource(JsonNode tree, Class<T> type) {
        try (JsonParser parser = tree.traverse()) {
            parser.nextToken();
            return type.cast(new RecordCodec(parser, true).object(type));
        } catch (IOException | ReflectiveOperationException e) {
            throw new CliException("cannot read a " + type.getSimpleName() + ": " + e, e);
        }
    }

    /** Writes a record of the operator's API, or a list or map of them. */
    public static void write(OutputStream out, Object value) {
        try (JsonGenerator generator = FACTORY.createGenerator(out);
                JsonParser tokens = Json.tree(value, RecordCodec::asMapOrText).traverse()) {
            tokens.nextToken();
            generator.copyCurrentStructure(tokens);
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }

    public static JsonNode resourceTree(Object value) {
        return Json.tree(value, part -> part instanceof Enum<?> constant ? camelCase(constant) : asMapOrText(part));
    }

    /** How a resource spells a constant: {@code OutOfMemory} for {@code OUT_OF_MEMORY}. */
    public static String camelCase(Enum<?> constant) {
        return Stream.of(constant.name().split("_", -1))
                .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
                .collect(Collectors.joining());
    }

    private static Object asMapOrText(Object value) {
        if (!(value instanceof Record)) {
            return value.toString();
        }
        Map<String, Object> present = new LinkedHashMap<>();
        try {
            for (RecordComponent component : value.getClass().getRecordComponents()) {
                Object part = component.getAccessor().invoke(value);
                if (part != null) {
                    present.put(component.getName(), part);
                }
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        return present;
    }

    private @Nullable Object value(Type type) throws IOException, ReflectiveOperationException {
        if (parser.hasToken(JsonToken.VALUE_NULL)) {
            return null;
        } else if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            return generic.getRawType() == Map.class ? map(arguments[1]) : list(arguments[0]);
        }
        Class<?> kind = (Class<?>) type;
        try {
            return kind.isRecord() ? object(kind) : scalar(kind);
        } catch (IllegalArgumentException | DateTimeException | InputCoercionException unknown) {
            if (!resource) {
                throw unknown;
            }
            parser.skipChildren();
            return null;
        }
    }

    private Object scalar(Class<?> kind) throws IOException {
        if (kind == String.class) {
            return parser.getText();
        } else if (kind == long.class || kind == Long.class) {
            return parser.getLongValue();
        } else if (kind == int.class || kind == Integer.class) {
            return parser.getIntValue();
        } else if (kind == double.class || kind == Double.class) {
            return parser.getDoubleValue();
        } else if (kind == boolean.class || kind == Boolean.class) {
            return parser.getBooleanValue();
        } else if (kind == Instant.class) {
            return instants.computeIfAbsent(parser.getText(), Instant::parse);
        } else if (kind == PackedAttempts.class) {
            return new PackedAttempts(parser.getText());
        } else if (kind.isEnum()) {
            for (Enum<?> constant : (Enum<?>[]) kind.getEnumConstants()) {
                if (parser.getText().equalsIgnoreCase(resource ? constant.name().replace("_", "") : constant.name())) {
                    return constant;
                }
            }
        }
        throw new IllegalArgumentException(parser.getText() + " is no " + kind.getSimpleName());
    }

    private List<Object> list(Type element) throws IOException, ReflectiveOperationException {
        expect(JsonToken.START_ARRAY);
        List<Object> list = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            Optional.ofNullable(value(element)).ifPresent(list::add);
        }
        return list;
    }

    private Map<String, @Nullable Object> map(Type element) throws IOException, ReflectiveOperationException {
        expect(JsonToken.START_OBJECT);
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            map.put(key, value(element));
        }
        return map;
    }

    private Object object(Class<?> kind) throws IOException, ReflectiveOperationException {
        expect(JsonToken.START_OBJECT);
        Shape shape = SHAPES.computeIfAbsent(kind, RecordCodec::shapeOf);
        @Nullable Object[] values = new Object[shape.components().size()];
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            Integer position = shape.positions().get(name);
            parser.nextToken();
            if (position == null) {
                parser.skipChildren();
            } else {
                values[position] = value(shape.components().get(position).getGenericType());
            }
        }
        for (int position = 0; position < values.length; position++) {
            Class<?> type = shape.components().get(position).getType();
            if (values[position] == null && type.isPrimitive()) {
                values[position] = Array.get(Array.newInstance(type, 1), 0);
            } else if (values[position] == null && type == List.class && !resource) {
                values[position] = List.of();
            }
        }
        return shape.constructor().newInstance(values);
    }

    private void expect(JsonToken token) throws IOException {
        if (!parser.hasToken(token)) {
            throw new JsonParseException(parser, "its answer lacks a " + token.asString());
        }
    }

    private static Shape shapeOf(Class<?> kind) {
        List<RecordComponent> components = List.of(kind.getRecordComponents());
        Map<String, Integer> positions = new HashMap<>();
        components.forEach(component -> positions.put(component.getName(), positions.size()));
        Class<?>[] types = components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new);
        try {
            return new Shape(kind.getConstructor(types), positions, components);
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(kind + " is not public", e);
        }
    }
}
