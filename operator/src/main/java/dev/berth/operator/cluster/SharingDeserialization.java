package dev.berth.operator.cluster;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.type.CollectionType;
import dev.berth.api.Condition;
import dev.berth.api.JobSpec;
import dev.berth.api.StoredProgress;
import dev.berth.api.WaitRecord;
import dev.berth.operator.memory.SharedValues;
import io.quarkus.kubernetes.client.KubernetesClientObjectMapperCustomizer;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Has the objects from the API server share their equal parts, since the Jobs of a long queue are much alike. */
@Singleton
class SharingDeserialization implements KubernetesClientObjectMapperCustomizer {
    private static final Set<Class<?>> VALUES = Set.of(String.class, JobSpec.class, StoredProgress.Requested.class);
    private static final Set<Class<?>> LISTS_OF = Set.of(Condition.class, WaitRecord.class);

    @Override
    public void customize(ObjectMapper mapper) {
        mapper.registerModule(new SimpleModule("shared-values").setDeserializerModifier(new Choice()));
    }

    private static final class Choice extends BeanDeserializerModifier {
        private static final long serialVersionUID = 1;

        @Override
        public JsonDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription type, JsonDeserializer<?> plain) {
            return VALUES.contains(type.getBeanClass()) ? new Sharing(plain) : plain;
        }

        @Override
        public JsonDeserializer<?> modifyCollectionDeserializer(
                DeserializationConfig config, CollectionType type, BeanDescription bean, JsonDeserializer<?> plain) {
            return LISTS_OF.contains(type.getContentType().getRawClass()) ? new Sharing(plain) : plain;
        }
    }

    private static final class Sharing extends DelegatingDeserializer {
        private static final long serialVersionUID = 1;

        Sharing(JsonDeserializer<?> plain) {
            super(plain);
        }

        @Override
        protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> plain) {
            return new Sharing(plain);
        }

        @Override
        public @Nullable Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            Object value = super.deserialize(parser, context);
            return value == null ? null : SharedValues.of(value);
        }
    }
}
